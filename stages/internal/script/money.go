package script

import "bytes"

// EndsInCents reports whether text ends in a number with two decimals, as a sum of money does. A currency, a sign or a
// mark for credit may follow it.
func EndsInCents(text []byte) bool {
	const longestSuffix = len(" EUR-")
	end := bytes.LastIndexFunc(text, IsASCIIDigit) + 1
	point := end - len(".00")
	if point < 1 || len(text)-end > longestSuffix || text[point] != '.' && text[point] != ',' {
		return false
	}
	units := text[bytes.LastIndexByte(text[:point], ' ')+1 : point]
	isDate := bytes.IndexByte(units, text[point]) >= 0
	return IsASCIIDigit(Last(units)) && IsASCIIDigit(rune(text[point+1])) && !isDate && Last(text) != '%'
}
