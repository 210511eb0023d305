package runner

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup ends a tree of processes. If that fails, os/exec still kills the leader.
func killGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/F", "/T", "/PID", strconv.Itoa(leader.Pid)).Run()
}

// isCrash knows an unhandled exception by its status, such as 0xC0000005. Windows has no signals.
func isCrash(state *os.ProcessState) bool {
	const facilityAndSeverity, warning, failure = 0xFFFF0000, 0x80000000, 0xC0000000
	kind := uint32(state.ExitCode()) & facilityAndSeverity
	return kind == warning || kind == failure
}
