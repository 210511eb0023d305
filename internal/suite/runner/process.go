package runner

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

const (
	// maxOutput is how much is kept of each stream. A compiler's first error is what matters.
	maxOutput = 4 << 10
	// outputGrace bounds the wait for a process that has outlived the command, and holds its streams open.
	outputGrace = 500 * time.Millisecond
)

// An ending is how one run of the command ended.
type ending struct {
	crashed        bool
	exitCode       int // of a command that has not crashed
	status, output string
}

// execute runs a program with no shell and no input. At the time limit it kills the program and all that it started.
func execute(ctx context.Context, timeout time.Duration, program string, arguments []string) (ending, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr head
	killed := false
	cmd := exec.CommandContext(limited, program, arguments...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, outputGrace
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error {
		killed = true
		return killGroup(cmd.Process)
	}
	err := cmd.Run()
	end := ending{output: strings.TrimSpace(stderr.text() + "\n" + stdout.text())}
	switch state := cmd.ProcessState; {
	case ctx.Err() != nil:
		return end, context.Cause(ctx)
	case killed || state == nil && limited.Err() != nil:
		end.crashed, end.status = true, fmt.Sprintf("no answer in %v", timeout)
	case state == nil:
		return end, fmt.Errorf("cannot start the command: %w", err)
	default:
		end.crashed, end.exitCode, end.status = isCrash(state), state.ExitCode(), state.String()
	}
	return end, nil
}

// A head keeps the start of a stream, and drops the rest.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), maxOutput-len(*h))]...)
	return len(data), nil
}

func (h *head) text() string { return strings.TrimSpace(strings.ToValidUTF8(string(*h), "\uFFFD")) }
