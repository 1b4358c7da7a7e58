package pdfobj

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/fips140"
	"crypto/md5"
	"crypto/rc4"
	"fmt"
	"slices"
)

// A cryptMethod is the cipher of a crypt filter (ISO 32000-2 §7.6.6).
type cryptMethod uint8

const (
	identity cryptMethod = iota
	rc4Method
	aes128Method
	aes256Method
)

// crypt is the state of the standard security handler (ISO 32000-2 §7.6.4).
type crypt struct {
	object           int // the encryption dictionary, whose strings are in the clear
	revision         int
	keySize          int // in bytes
	key              []byte
	streams, strings cryptMethod
	files            cryptMethod // embedded ones
	filters          map[string]cryptMethod
	clearMetadata    bool
}

// unlock finds the file's key, if it is encrypted.
func (d *Document) unlock(password string) error {
	trailer := d.trailer
	trailer.flags |= shallow // object streams cannot be read yet
	dict := trailer.Get("Encrypt")
	if dict.Err() != nil {
		return fmt.Errorf("%w: it is cut off or damaged, and its encryption dictionary is lost", ErrKeyLost)
	}
	if dict.kind != Dict {
		return nil
	}
	c, err := readCrypt(dict)
	if err != nil {
		return err
	}
	id := trailer.Get("ID").Index(0)
	c.key = newHandler(c, dict, id.Bytes()).authenticate(password)
	locked := ErrWrongPassword
	if password == "" {
		locked = ErrPasswordNeeded
	}
	switch {
	case c.key != nil:
	case c.streams == identity && c.strings == identity:
		d.filesLocked = locked // only attachments are encrypted
		return nil
	case c.revision < 5 && id.IsNull() && trailer.GetRaw("Root").IsNull():
		return fmt.Errorf("%w: it is cut off or damaged, the trailer is lost, and part of the key with it", ErrKeyLost)
	default:
		return locked
	}
	d.crypt = c
	return nil
}

func readCrypt(dict Value) (*crypt, error) {
	if handler := dict.Get("Filter"); !handler.Is("Standard") {
		return nil, fmt.Errorf("%w: security handler %.40q", ErrUnsupportedEncryption, handler.Name())
	}
	metadata := dict.Get("EncryptMetadata")
	c := &crypt{
		object: dict.Object(), revision: dict.Get("R").Int(), keySize: 5,
		streams: rc4Method, strings: rc4Method, files: rc4Method, clearMetadata: metadata.kind == Bool && !metadata.Bool(),
	}
	version := dict.Get("V").Int()
	if version > 5 || c.revision < 2 || c.revision > 6 {
		return nil, fmt.Errorf("%w: version %d, revision %d", ErrUnsupportedEncryption, version, c.revision)
	}
	if version >= 2 {
		c.keySize = keySize(dict.Get("Length"), c.keySize)
	}
	if version >= 4 {
		if err := c.readFilters(dict); err != nil {
			return nil, err
		}
	}
	if c.revision >= 5 {
		c.keySize = 32
	} else if fips140.Enforced() {
		return nil, fmt.Errorf("%w: revision %d needs MD5, which FIPS 140-only mode forbids", ErrUnsupportedEncryption, c.revision)
	}
	return c, nil
}

// keySize reads a /Length, which some writers give in bits and others in bytes.
func keySize(length Value, fallback int) int {
	const minBytes, maxBytes = 5, 16
	n := length.Int()
	if n >= minBytes*8 {
		n /= 8
	}
	if n < minBytes {
		return fallback
	}
	return min(n, maxBytes)
}

func (c *crypt) readFilters(dict Value) error {
	c.keySize, c.filters = 16, make(map[string]cryptMethod)
	for name, filter := range dict.Get("CF").Entries() {
		switch method := filter.Get("CFM").Name(); {
		case method == "V2":
			c.filters[string(name)] = rc4Method
			c.keySize = keySize(filter.Get("Length"), c.keySize)
		case method == "AESV2":
			c.filters[string(name)] = aes128Method
		case method == "AESV3":
			c.filters[string(name)] = aes256Method
		case method != "None" && method != "":
			return fmt.Errorf("%w: method %.40q", ErrUnsupportedEncryption, method)
		}
	}
	c.streams, c.strings = c.filters[dict.Get("StmF").Name()], c.filters[dict.Get("StrF").Name()]
	c.files = c.filters[cmp.Or(dict.Get("EFF").Name(), dict.Get("StmF").Name())]
	return nil
}

// forStream returns the method for a stream of the given /Type and filters.
func (c *crypt) forStream(kind Value, filters []filter, isFile bool) cryptMethod {
	switch {
	case len(filters) > 0 && filters[0].name.Is("Crypt"):
		return c.filters[filters[0].params.Get("Name").Name()]
	case kind.Is("XRef"), c.clearMetadata && kind.Is("Metadata"):
		return identity
	case isFile, kind.Is("EmbeddedFile"):
		return c.files
	}
	return c.streams
}

// String describes the encryption for people.
func (c *crypt) String() string {
	name := "RC4"
	if max(c.streams, c.strings, c.files) >= aes128Method {
		name = "AES"
	}
	return fmt.Sprintf("%s %d-bit, revision %d", name, c.keySize*8, c.revision)
}

// decrypt appends the plain text of a string or stream of object num (ISO 32000-2 §7.6.3).
func (d *Document) decrypt(dst, src []byte, method cryptMethod, num int) []byte {
	if method == identity {
		return append(dst, src...)
	}
	key := d.crypt.key
	if d.crypt.revision < 5 {
		key = objectKey(key, num, d.generation(num), method)
	}
	start := len(dst)
	if method == rc4Method {
		dst = append(dst, src...)
		applyRC4(key, dst[start:])
		return dst
	}
	block, err := aes.NewCipher(key)
	if err != nil || len(src) < 2*aes.BlockSize {
		return dst
	}
	iv, src := src[:aes.BlockSize], src[aes.BlockSize:len(src)&^(aes.BlockSize-1)]
	dst = slices.Grow(dst, len(src))[:start+len(src)]
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(dst[start:], src)
	if padding := int(dst[len(dst)-1]); padding <= aes.BlockSize {
		dst = dst[:len(dst)-padding]
	}
	return dst
}

func objectKey(key []byte, num, generation int, method cryptMethod) []byte {
	seed := append(make([]byte, 0, 32), key...)
	seed = append(seed, byte(num), byte(num>>8), byte(num>>16), byte(generation), byte(generation>>8))
	if method != rc4Method {
		seed = append(seed, "sAlT"...)
	}
	sum := md5.Sum(seed)
	return sum[:min(len(key)+5, len(sum))]
}

// generation reads from its header the generation of an object that is not in an object stream.
func (d *Document) generation(num int) int {
	h, ok := readHeader(d.data, d.xref.find(num).at)
	if !ok || h.num != num {
		h, _ = readHeader(d.data, d.scan().offsets[num])
	}
	return h.generation
}

func applyRC4(key, data []byte) {
	if c, err := rc4.NewCipher(key); err == nil {
		c.XORKeyStream(data, data)
	}
}
