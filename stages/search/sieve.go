package search

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// A sieve passes over the text in which no match can start, at one table look-up a character, which is
// some twenty times as fast as package regexp. It is a deterministic automaton whose states are built
// when first reached. It takes every assertion, such as \b, to hold, so it errs only toward a match.
type sieve struct {
	program *syntax.Prog
	idle    *state // no match is under way
	states  map[string]*state
	size    int // roughly, in bytes

	reached []bool // by instruction; scratch for step
}

// A state is the set of instructions that the matches under way have come to.
type state struct {
	ascii   [utf8.RuneSelf]*state
	others  map[rune]*state
	threads []uint32
	matches bool
}

// Some patterns have very many states. A sieve that grows past maxSieveSize starts afresh.
const (
	maxSieveSize   = 4 << 20
	stateSize      = 8 * utf8.RuneSelf
	threadSize     = 8
	transitionSize = 32
)

func newSieve(program *syntax.Prog) *sieve {
	s := &sieve{program: program, reached: make([]bool, len(program.Inst))}
	s.reset()
	return s
}

func (s *sieve) reset() {
	s.states, s.size = map[string]*state{}, 0
	s.idle = s.stateOf(nil)
}

// skip reports whether text may hold a match, and how many bytes at its start are no part of one.
func (s *sieve) skip(text string) (skipped int, possible bool) {
	current := s.idle
	for i, r := range text {
		if current == s.idle {
			skipped = i
		}
		if current.matches {
			break
		}
		var next *state
		if r < utf8.RuneSelf {
			next = current.ascii[r]
		} else {
			next = current.others[r]
		}
		if next == nil {
			next = s.step(current, r)
		}
		current = next
	}
	return skipped, current.matches
}

// step works out the state that follows another on a character, and records it.
func (s *sieve) step(from *state, r rune) *state {
	if s.size > maxSieveSize {
		s.reset()
	}
	var threads []uint32
	s.expand(from.threads, func(inst *syntax.Inst) {
		if inst.Op != syntax.InstMatch && inst.MatchRune(r) {
			threads = append(threads, inst.Out)
		}
	})
	slices.Sort(threads)
	to := s.stateOf(slices.Compact(threads))
	if r < utf8.RuneSelf {
		from.ascii[r] = to
	} else {
		from.others[r] = to
		s.size += transitionSize
	}
	return to
}

func (s *sieve) stateOf(threads []uint32) *state {
	var key []byte
	for _, pc := range threads {
		key = binary.LittleEndian.AppendUint32(key, pc)
	}
	if known := s.states[string(key)]; known != nil {
		return known
	}
	st := &state{threads: threads, others: map[rune]*state{}}
	s.expand(threads, func(inst *syntax.Inst) { st.matches = st.matches || inst.Op == syntax.InstMatch })
	s.states[string(key)] = st
	s.size += stateSize + threadSize*len(threads)
	return st
}

// expand visits the instructions that read a character or end a match, and that the threads, or a new
// one, come to without reading.
func (s *sieve) expand(threads []uint32, visit func(*syntax.Inst)) {
	clear(s.reached)
	pending := append([]uint32{uint32(s.program.Start)}, threads...)
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s.reached[pc] {
			continue
		}
		s.reached[pc] = true
		switch inst := &s.program.Inst[pc]; inst.Op {
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
			pending = append(pending, inst.Out)
		default:
			visit(inst)
		}
	}
}
