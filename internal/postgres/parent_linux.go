package postgres

import "syscall"

// stopWithParent has the kernel shut the server down if this process is killed.
func stopWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }
