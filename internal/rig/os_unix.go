//go:build unix && !linux

package rig

import "syscall"

const pauseSignal, continueSignal = syscall.SIGSTOP, syscall.SIGCONT

// tiedToParent cannot be done here: only Close and Ctrl-C end the children.
func tiedToParent() *syscall.SysProcAttr { return nil }
