package rig

import "syscall"

const pauseSignal, continueSignal = syscall.SIGSTOP, syscall.SIGCONT

func tiedToParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
