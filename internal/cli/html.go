package cli

import "github.com/spf13/cobra"

func newHTMLCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "html",
		Short: "Write one self-contained web page that shows what each target supports",
		Example: `  tosagen html -o tosa.html
  tosagen html --target TOSA-1.0+INT+int16 --title "Our NPU" -o npu.html`,
	}
	j := newJob(cmd)
	j.addFileFlag(cmd)
	j.addOverrideFlag(cmd)
	j.addRuleFlags(cmd)
	cmd.Flag("target").Usage = "the `target` that the page opens with, such as TOSA-1.0+INT+int16+8k"
	cmd.Flags().StringVar(&j.Title, "title", "", "the page's `heading` (default \"TOSA operator support\")")
	return cmd
}
