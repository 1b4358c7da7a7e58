module github.com/pdflow/pdflow

go 1.26.0

require (
	github.com/creack/pty v1.1.24
	github.com/dsnet/compress v0.0.1
	github.com/edsrzf/mmap-go v1.2.0
	github.com/go-text/typesetting v0.3.5
	github.com/klauspost/compress v1.21.0
	github.com/rivo/uniseg v0.4.7
	github.com/rogpeppe/go-internal v1.16.0
	github.com/santhosh-tekuri/jsonschema/v6 v6.0.3
	github.com/sourcegraph/conc v0.3.0
	github.com/spf13/cobra v1.10.2
	github.com/spf13/pflag v1.0.9
	github.com/stretchr/testify v1.12.1
	github.com/yuin/goldmark v1.8.8
	golang.org/x/image v0.48.0
	golang.org/x/net v0.65.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
