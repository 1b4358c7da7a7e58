#!/usr/bin/env bash
# Gathers manuals, or with --short papers and leaflets, from Debian 12's packages into a folder: each as NAME.pdf,
# with its HTML edition, if it has one, in the folder NAME.html. It installs nothing and needs no root.
set -euo pipefail
shopt -s nullglob

# Name, typesetter, packages, the PDF and the HTML edition. Paths are patterns under /usr/share.
readonly manuals='
bash              texinfo    bash-doc                 doc/bash/bashref.pdf                                     doc/bash/bashref.html
bash-man          groff      bash-doc                 doc/bash/bash.pdf                                        -
debian-edu        dblatex    debian-edu-doc-en        doc/debian-edu-doc-en/*-bookworm-manual.pdf              doc/debian-edu-doc-en/*-bookworm-manual.html
debian-faq        dblatex    debian-faq               doc/debian/FAQ/debian-faq.en.pdf.gz                      doc/debian/FAQ/*.en.html
debian-policy     sphinx     debian-policy            doc/debian-policy/policy.pdf.gz                          doc/debian-policy/policy.html/*.html
debmake-ru        dblatex    debmake-doc              doc/debmake-doc/debmake-doc.ru.pdf                       doc/debmake-doc/html/*.ru.html
developers-ja     sphinx     developers-reference-ja  developers-reference/ja/developers-reference.pdf         developers-reference/ja/*.html
docbook-xsl       latex      docbook-xsl-doc-pdf      doc/docbook-xsl-doc-pdf/doc/reference.pdf.gz             -
erlang-kernel     fop        erlang-doc               doc/erlang-doc/lib/kernel-*/doc/pdf/*.pdf                doc/erlang-doc/lib/kernel-*/doc/html/*.html
erlang-stdlib     fop        erlang-doc               doc/erlang-doc/lib/stdlib-*/doc/pdf/*.pdf                doc/erlang-doc/lib/stdlib-*/doc/html/*.html
erlang-system     fop        erlang-doc               doc/erlang-doc/doc/pdf/otp-system-*.pdf                  doc/erlang-doc/doc/*/*.html
fhs               fop        debian-policy            doc/debian-policy/fhs/fhs-3.0.pdf.gz                     doc/debian-policy/fhs/fhs-3.0.html
gnuplot           latex      gnuplot-doc              doc/gnuplot/gnuplot.pdf                                  -
install-ja        dblatex    installation-guide-amd64 doc/installation-guide-amd64/ja/install.ja.pdf.gz        doc/installation-guide-amd64/ja/*.html
install-ko        dblatex    installation-guide-amd64 doc/installation-guide-amd64/ko/install.ko.pdf.gz        doc/installation-guide-amd64/ko/*.html
install-vi        dblatex    installation-guide-amd64 doc/installation-guide-amd64/vi/install.vi.pdf.gz        doc/installation-guide-amd64/vi/*.html
maint-guide-es    dblatex    maint-guide-es           doc/maint-guide-es/maint-guide.es.pdf                    doc/maint-guide-es/html/*.html
octave            texinfo    octave-doc               doc/octave/octave.pdf                                    doc/octave/octave.html/*.html
prawn             prawn      ruby-prawn-doc           doc/ruby-prawn/manual.pdf.gz                             -
r-admin           texinfo    r-doc-pdf,r-doc-html     R/doc/manual/R-admin.pdf                                 R/doc/manual/R-admin.html
r-intro           texinfo    r-doc-pdf,r-doc-html     R/doc/manual/R-intro.pdf                                 R/doc/manual/R-intro.html
r-reference       latex      r-doc-pdf                R/doc/manual/fullrefman.pdf                              -
reference-fr      dblatex    debian-reference-fr      debian-reference/debian-reference.fr.pdf                 debian-reference/*.fr.html
reference-zh      dblatex    debian-reference-zh-cn   debian-reference/debian-reference.zh-cn.pdf              debian-reference/*.zh-cn.html
reportlab         reportlab  python-reportlab-doc     doc/python-reportlab-doc/reportlab-userguide.pdf         -
siscone           doxygen    siscone-doc-pdf          doc/siscone-doc-pdf/pdf/refman.pdf.gz                    -
valgrind          fop        valgrind                 doc/valgrind/valgrind_manual.pdf.gz                      doc/valgrind/html/*.html
zsh               texinfo    zsh-doc                  doc/zsh-common/zsh.pdf                                   doc/zsh-common/html/*.html
'

readonly short='
asymptote-card    tex         asymptote-doc           doc/asymptote/asyRefCard.pdf                             -
coin-lego         ghostscript r-cran-coin             ../lib/R/site-library/coin/doc/LegoCondInf.pdf           -
copyright-form    ghostscript sqlite3-doc             doc/sqlite3/copyright-release.pdf                        -
dot-man           groff       graphviz-doc            doc/graphviz/pdf/dot.1.pdf.gz                            -
fontconfig        jadetex     fontconfig              doc/fontconfig/fontconfig-user.pdf.gz                    -
kernlab           latex       r-cran-kernlab          ../lib/R/site-library/kernlab/doc/kernlab.pdf            -
letter            groff       groff                   doc/groff-base/examples/mom/letter.pdf.gz                -
lmtest            ghostscript r-cran-lmtest           ../lib/R/site-library/lmtest/doc/lmtest-intro.pdf        -
mime-spec         jadetex     shared-mime-info        doc/shared-mime-info/shared-mime-info-spec.pdf           -
neato             latex       graphviz-doc            doc/graphviz/pdf/neatoguide.pdf.gz                       -
rcpp              ghostscript r-cran-rcpp             ../lib/R/site-library/Rcpp/doc/Rcpp-introduction.pdf     -
refcard-el        dblatex     debian-refcard          doc/debian-refcard/refcard-el-a4.pdf.gz                  -
refcard-ja        dblatex     debian-refcard          doc/debian-refcard/refcard-ja-a4.pdf.gz                  -
rpart             latex       r-cran-rpart            ../lib/R/library/rpart/doc/usercode.pdf                  -
sandwich          ghostscript r-cran-sandwich         ../lib/R/site-library/sandwich/doc/sandwich.pdf          -
slides            groff       groff                   doc/groff-base/examples/mom/slide-demo.pdf.gz            -
splines           latex       r-cran-survival         ../lib/R/library/survival/doc/splines.pdf                -
svm               ghostscript r-cran-e1071            ../lib/R/site-library/e1071/doc/svmdoc.pdf               -
'

documents=$manuals
if [[ ${1-} == --short ]]; then
	documents=$short
	shift
fi
if (($# != 1)); then
	echo "usage: $0 [--short] FOLDER" >&2
	exit 2
fi
mkdir -p "$1"
target=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

awk 'NF { gsub(",", "\n", $3); print $3 }' <<<"$documents" | sort -u | xargs apt-get download
for package in *.deb; do
	dpkg-deb --extract "$package" .
done
cd usr/share

status=0
while read -r name _ _ pdf html; do
	[[ -n $name ]] || continue
	mapfile -t found < <(compgen -G "$pdf")
	if ((${#found[@]} != 1)); then
		echo "$name: this release of Debian has no single $pdf" >&2
		status=1
		continue
	fi
	gzip --decompress --force <"${found[0]}" >"$target/$name.pdf" # copies what is not compressed
	mapfile -t found < <(compgen -G "$html")
	for page in "${found[@]}"; do
		[[ -d $target/$name.html ]] || mkdir "$target/$name.html"
		if [[ -f $page ]]; then # some are links into other packages
			cp "$page" "$target/$name.html/${page//\//_}"
		fi
	done
done <<<"$documents"
exit $status
