//go:build unix && !linux

package postgres

import "syscall"

// stopWithParent cannot be done here: the next start stops the leftover server.
func stopWithParent(*syscall.SysProcAttr) {}
