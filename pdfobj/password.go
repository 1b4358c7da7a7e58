package pdfobj

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A handler checks passwords. Its algorithms have the numbers of ISO 32000-2 §7.6.4.
type handler struct {
	*crypt
	o, u, oe, ue []byte
	permissions  uint32
	fileID       []byte
}

func newHandler(c *crypt, dict Value, fileID []byte) handler {
	// Padding short strings spares every later step a check; they then match no password.
	field := func(key string) []byte { return slices.Concat(dict.Get(key).Bytes(), make([]byte, 48)) }
	return handler{c, field("O"), field("U"), field("OE"), field("UE"), uint32(int64(dict.Get("P").Float())), fileID}
}

// authenticate returns the file's key, or nil. Besides the encoding that the format prescribes it
// tries the password's own bytes, which is what some writers hash.
func (h handler) authenticate(password string) []byte {
	prepared, try := encodePDFDoc(password), h.tryMD5
	if h.revision >= 5 {
		prepared, try = saslPrep(password), h.trySHA
	}
	for _, candidate := range slices.Compact([]string{"", prepared, password}) {
		if key := try([]byte(candidate)); key != nil {
			return key
		}
	}
	return nil
}

const passwordPadding = "\x28\xbf\x4e\x5e\x4e\x75\x8a\x41\x64\x00\x4e\x56\xff\xfa\x01\x08" +
	"\x2e\x2e\x00\xb6\xd0\x68\x3e\x80\x2f\x0c\xa9\xfe\x64\x53\x69\x7a"

// tryMD5 tries a password of revisions 2 to 4 as the user's, then as the owner's (Algorithm 7).
func (h handler) tryMD5(password []byte) []byte {
	padded := slices.Concat(password, []byte(passwordPadding))[:len(passwordPadding)]
	if key := h.userKey(padded); key != nil {
		return key
	}
	// With keys shorter than the hash, writers disagree on how much of it is hashed again.
	for _, rehashed := range slices.Compact([]int{md5.Size, h.keySize}) {
		user := slices.Clone(h.o[:len(passwordPadding)])
		h.applyRounds(h.stretch(padded, rehashed), user)
		if key := h.userKey(user); key != nil {
			return key
		}
	}
	return nil
}

// userKey derives the key from a padded user password (Algorithm 2) and checks it (Algorithm 6).
func (h handler) userKey(padded []byte) []byte {
	seed := slices.Concat(padded, h.o[:len(passwordPadding)], binary.LittleEndian.AppendUint32(nil, h.permissions), h.fileID)
	if h.revision >= 4 && h.clearMetadata {
		seed = append(seed, 0xff, 0xff, 0xff, 0xff)
	}
	key := h.stretch(seed, h.keySize)
	check := []byte(passwordPadding)
	if h.revision >= 3 {
		sum := md5.Sum(append(check, h.fileID...))
		check = sum[:]
	}
	if h.applyRounds(key, check); !bytes.HasPrefix(h.u, check) {
		return nil
	}
	return key
}

func (h handler) stretch(seed []byte, rehashed int) []byte {
	sum := md5.Sum(seed)
	for i := 0; h.revision >= 3 && i < 50; i++ {
		sum = md5.Sum(sum[:rehashed])
	}
	return sum[:h.keySize]
}

// applyRounds applies RC4 once or, from revision 3, with twenty variants of the key. Each round is
// an exclusive or, so the same call encrypts and decrypts.
func (h handler) applyRounds(key, data []byte) {
	variant := make([]byte, len(key))
	for round := byte(0); round == 0 || h.revision >= 3 && round < 20; round++ {
		for i, c := range key {
			variant[i] = c ^ round
		}
		applyRC4(variant, data)
	}
}

// trySHA tries a password of revisions 5 and 6 as the user's, then as the owner's (Algorithm 2.A).
func (h handler) trySHA(password []byte) []byte {
	const maxPassword = 127
	password = password[:min(len(password), maxPassword)]
	for _, role := range []struct{ check, wrappedKey, extra []byte }{{h.u, h.ue, nil}, {h.o, h.oe, h.u[:48]}} {
		hash, validationSalt, keySalt := role.check[:32], role.check[32:40], role.check[40:48]
		if bytes.Equal(h.hash(password, validationSalt, role.extra), hash) {
			key := make([]byte, h.keySize)
			block, _ := aes.NewCipher(h.hash(password, keySalt, role.extra)) // the size is valid
			cipher.NewCBCDecrypter(block, make([]byte, aes.BlockSize)).CryptBlocks(key, role.wrappedKey[:len(key)])
			return key
		}
	}
	return nil
}

// hash is Algorithm 2.B, of which revision 5 has only the first step.
func (h handler) hash(password, salt, extra []byte) []byte {
	first := sha256.Sum256(slices.Concat(password, salt, extra))
	k := first[:]
	var e []byte
	for round := 0; h.revision >= 6 && (round < 64 || int(e[len(e)-1]) > round-32); round++ {
		e = e[:0]
		for range 64 {
			e = append(append(append(e, password...), k...), extra...)
		}
		block, _ := aes.NewCipher(k[:16]) // the size is valid
		cipher.NewCBCEncrypter(block, k[16:32]).CryptBlocks(e, e)
		remainder := 0 // 256 ≡ 1 (mod 3), so a number's bytes add up to the same remainder
		for _, c := range e[:16] {
			remainder += int(c)
		}
		switch remainder % 3 {
		case 0:
			sum := sha256.Sum256(e)
			k = sum[:]
		case 1:
			sum := sha512.Sum384(e)
			k = sum[:]
		default:
			sum := sha512.Sum512(e)
			k = sum[:]
		}
	}
	return k[:32]
}

// encodePDFDoc converts to PDFDocEncoding, leaving out what that lacks.
func encodePDFDoc(s string) string {
	var encoded []byte
	for _, r := range norm.NFC.String(s) {
		for c := range 256 {
			if pdfDocRune(byte(c)) == r {
				encoded = append(encoded, byte(c))
				break
			}
		}
	}
	return string(encoded)
}

// saslPrep applies the mappings and normalisation of RFC 4013. Its prohibitions are left out, as
// they could only refuse a password that works.
func saslPrep(s string) string {
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\u00ad\u034f\u1806\u180b\u180c\u180d\u200b\u200c\u200d\u2060\ufeff", r), 0xfe00 <= r && r <= 0xfe0f:
			return -1
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, s))
}
