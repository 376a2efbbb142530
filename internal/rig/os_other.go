//go:build !unix

package rig

import "syscall"

// The package compiles here, but Start fails, since the embedded PostgreSQL needs Unix.
const pauseSignal, continueSignal = syscall.Signal(-1), syscall.Signal(-1)

func tiedToParent() *syscall.SysProcAttr { return nil }
