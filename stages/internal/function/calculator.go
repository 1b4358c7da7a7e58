package function

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
)

const (
	maxInstructions = 2048
	maxStack        = 100 // ISO 32000-2 §7.10.5.2
)

// A stack holds the operands of a PostScript calculator function. True is -1 and false is 0, so that
// the bitwise operators are also the logical ones.
type stack []float64

type instruction func(*stack)

// calculator compiles a function of type 4.
func calculator(source []byte, outputs int) Func {
	c := compiler{lexer: pdfobj.Lexer{Data: source}, room: maxInstructions}
	c.lexer.Next()
	if string(c.lexer.Raw()) != "{" || outputs > maxOutputs {
		return nil
	}
	program := c.block()
	if program == nil {
		return nil
	}
	var s stack
	return func(out, in []float64) []float64 {
		s = append(s[:0], in...)
		program(&s)
		return append(out, s[max(len(s)-outputs, 0):]...)
	}
}

type compiler struct {
	lexer pdfobj.Lexer
	room  int
}

// block compiles up to a closing brace. It returns nil for what is no program.
func (c *compiler) block() instruction {
	var steps, branches []instruction
	for c.room--; c.room >= 0; c.room-- {
		var step instruction
		switch token, word := c.lexer.Next(), string(c.lexer.Raw()); {
		case token == pdfobj.TokenNumber:
			step = constant(c.lexer.Number)
		case word == "}":
			return func(s *stack) {
				for _, step := range steps {
					step(s)
				}
			}
		case word == "{":
			if step = c.block(); step != nil {
				branches = append(branches, step)
				continue
			}
		case word == "if" && len(branches) == 1:
			step = choice(branches[0], func(*stack) {})
		case word == "ifelse" && len(branches) == 2:
			step = choice(branches[0], branches[1])
		default:
			step = operator(word)
		}
		if step == nil {
			return nil
		}
		steps, branches = append(steps, step), nil
	}
	return nil
}

func (s *stack) push(x float64) {
	if len(*s) < maxStack {
		*s = append(*s, x)
	}
}

func (s *stack) pop() (x float64) {
	if last := len(*s) - 1; last >= 0 {
		x, *s = (*s)[last], (*s)[:last]
	}
	return x
}

// top returns the n topmost operands, or as many as there are.
func (s *stack) top(n float64) stack { return (*s)[len(*s)-int(Clamp(n, 0, float64(len(*s)))):] }

func constant(x float64) instruction { return func(s *stack) { s.push(x) } }

func choice(then, otherwise instruction) instruction {
	return func(s *stack) {
		if s.pop() != 0 {
			then(s)
		} else {
			otherwise(s)
		}
	}
}

func unary(f func(float64) float64) instruction { return func(s *stack) { s.push(f(s.pop())) } }

func binary(f func(a, b float64) float64) instruction {
	return func(s *stack) {
		b := s.pop()
		s.push(f(s.pop(), b))
	}
}

func bitwise(f func(a, b int32) int32) instruction {
	return binary(func(a, b float64) float64 { return float64(f(int32(a), int32(b))) })
}

func comparison(holds func(a, b float64) bool) instruction {
	return binary(func(a, b float64) float64 {
		if holds(a, b) {
			return -1
		}
		return 0
	})
}

func copyTop(s *stack) {
	for _, x := range s.top(s.pop()) {
		s.push(x)
	}
}

func index(s *stack) {
	if operands := s.top(s.pop() + 1); len(operands) > 0 {
		s.push(operands[0])
	}
}

func roll(s *stack) {
	by := int(s.pop())
	if operands := s.top(s.pop()); len(operands) > 0 {
		by = (by%len(operands) + len(operands)) % len(operands)
		slices.Reverse(operands)
		slices.Reverse(operands[:by])
		slices.Reverse(operands[by:])
	}
}

func shift(a, by int32) int32 {
	if by < 0 {
		return int32(uint32(a) >> -int64(by))
	}
	return a << by
}

// operator returns the instruction of a name in ISO 32000-2 table 42, or nil.
func operator(name string) instruction {
	const degree = math.Pi / 180
	return map[string]instruction{
		"true": constant(-1), "false": constant(0),
		"copy": copyTop, "index": index, "roll": roll,
		"pop":  func(s *stack) { s.pop() },
		"dup":  func(s *stack) { s.push(1); copyTop(s) },
		"exch": func(s *stack) { slices.Reverse(s.top(2)) },

		"abs": unary(math.Abs), "ceiling": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
		"truncate": unary(math.Trunc), "cvi": unary(math.Trunc), "ln": unary(math.Log), "log": unary(math.Log10),
		"exp": binary(math.Pow), "mod": binary(math.Mod),
		"cvr":   func(*stack) {},
		"neg":   unary(func(x float64) float64 { return -x }),
		"round": unary(func(x float64) float64 { return math.Floor(x + 0.5) }),
		"sin":   unary(func(x float64) float64 { return math.Sin(x * degree) }),
		"cos":   unary(func(x float64) float64 { return math.Cos(x * degree) }),
		"atan":  binary(func(a, b float64) float64 { return math.Mod(math.Atan2(a, b)/degree+360, 360) }),
		"add":   binary(func(a, b float64) float64 { return a + b }),
		"sub":   binary(func(a, b float64) float64 { return a - b }),
		"mul":   binary(func(a, b float64) float64 { return a * b }),
		"div":   binary(func(a, b float64) float64 { return a / b }),
		"idiv":  binary(func(a, b float64) float64 { return math.Trunc(a / b) }),

		"eq": comparison(func(a, b float64) bool { return a == b }),
		"ne": comparison(func(a, b float64) bool { return a != b }),
		"gt": comparison(func(a, b float64) bool { return a > b }),
		"ge": comparison(func(a, b float64) bool { return a >= b }),
		"lt": comparison(func(a, b float64) bool { return a < b }),
		"le": comparison(func(a, b float64) bool { return a <= b }),

		"not":      unary(func(x float64) float64 { return float64(^int32(x)) }),
		"and":      bitwise(func(a, b int32) int32 { return a & b }),
		"or":       bitwise(func(a, b int32) int32 { return a | b }),
		"xor":      bitwise(func(a, b int32) int32 { return a ^ b }),
		"bitshift": bitwise(shift),
	}[name]
}
