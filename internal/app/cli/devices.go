package cli

import (
	"bytes"
	"fmt"
	"runtime"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/gpu"
)

func newDevices() *cobra.Command {
	return &cobra.Command{
		Use:   "devices",
		Short: "List the devices that govde can run on",
		Long: `List the devices that govde can run on. The first column is the name for --device.
A card that serves both CUDA and OpenCL appears twice. UNITS counts cores or compute
units, GROUP is the most threads in a work group, and SHARED is a group's memory.`,
		Example: `  govde devices
  govde lemma --device cuda:0 news.txt`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			devices, err := gpu.List()
			if err != nil {
				warn(cmd, "%v", err) // the other devices are still of use
			}
			_, err = cmd.OutOrStdout().Write(deviceTable(devices))
			return err
		},
	}
}

func deviceTable(devices []gpu.Info) []byte {
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "DEVICE\tTYPE\tNAME\tUNITS\tCLOCK\tMEMORY\tGROUP\tSHARED\tDRIVER")
	fmt.Fprintf(table, "cpu\tCPU\t%s/%s\t%d\t-\t-\t-\t-\t-\n", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	for _, d := range devices {
		kind := "CPU"
		if d.GPU {
			kind = "GPU"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d MHz\t%.1f GiB\t%d\t%d KiB\t%s\n", d.ID, kind, d.Name,
			d.ComputeUnits, d.ClockMHz, float64(d.Memory)/(1<<30), d.MaxGroupSize, d.SharedMemory>>10, d.Driver)
	}
	_ = table.Flush() // a buffer never fails
	return out.Bytes()
}
