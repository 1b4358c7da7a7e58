package mathtree

import (
	"strings"
	"unicode/utf8"
)

// commands pairs characters with the commands that both KaTeX and GitHub's MathJax know. Braces, bars and the asterisk
// have names too, since Markdown would take their other forms for its own.
const commands = ` αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu µmu
 νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
 ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ` + "\u2126" + `Omega
 ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋀bigwedge ⋁bigvee ⋂bigcap ⋃bigcup ⨀bigodot ⨁bigoplus ⨂bigotimes ⨄biguplus ⨆bigsqcup
 ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∗ast *ast ∘circ ◦circ •bullet ∙bullet ⋆star ∩cap ∪cup ∧wedge ∨vee ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot
 ⊎uplus ⊓sqcap ⊔sqcup ∖setminus †dagger ‡ddagger ⋄diamond
 ≤le ≥ge ⩽leqslant ⩾geqslant ≠ne ≡equiv ≈approx ∼sim ~sim ≃simeq ≅cong ≍asymp ∝propto ≪ll ≫gg ≲lesssim ≳gtrsim ≺prec ≻succ ⪯preceq ⪰succeq
 ≜triangleq ≐doteq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊑sqsubseteq ⊒sqsupseteq ⊢vdash ⊣dashv ⊨models ⊥perp ⟂perp ⊤top
 →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow ↪hookrightarrow ⇌rightleftharpoons
 ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow
 ∞infty ∂partial ∇nabla ∀forall ∃exists ¬neg ∅emptyset ℓell ℏhbar ℘wp ℜRe ℑIm ℵaleph ∠angle △triangle □square √surd ′prime ıimath ȷjmath
 …ldots ⋯cdots ⋮vdots ⋱ddots {lbrace }rbrace ⟨langle ⟩rangle ` + "\u2329langle \u232Arangle \u3008langle \u3009rangle" + `
 ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert ∥Vert \backslash `

// onlyByCommand are the characters with commands that KaTeX does not know as they are.
const onlyByCommand = "µϰ‖†‡•′∅∆√∥⊤⊥⋄⋆□△◦ıȷ\u2126\u2329\u232A\u3008\u3009"

// accents pairs combining marks with their commands.
const accents = " \u0302hat \u0303tilde \u0304bar \u0305overline \u0307dot \u0308ddot \u20D7vec \u030Ccheck \u0306breve \u0301acute \u0300grave \u030Amathring "

// nameIn returns the name that a list gives a character, or "".
func nameIn(list string, r rune) string {
	if r < utf8.RuneSelf && !strings.ContainsRune(`*~{}\`, r) {
		return ""
	}
	at := strings.IndexRune(list, r)
	if at < 0 {
		return ""
	}
	name := list[at+utf8.RuneLen(r):]
	return name[:strings.IndexAny(name, " \n")]
}

// spelling returns the LaTeX of a character that has no command, or must not be read as markup.
func spelling(r rune) string {
	switch r {
	case '−', '–', '‐':
		return "-"
	case '∣':
		return "|"
	case '∶':
		return ":"
	case '≔':
		return ":="
	case '°':
		return `{}^\circ`
	case '″':
		return `\prime\prime`
	case '‴':
		return `\prime\prime\prime`
	case '#', '%', '&', '_':
		return `\` + string(r)
	case '$':
		return `{\$}`
	case '^':
		return `\hat{}`
	case '`':
		return `\grave{}`
	case '\'', '’':
		return `\text{’}`
	}
	return ""
}
