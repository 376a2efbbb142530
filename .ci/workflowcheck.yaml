decls:
  # The checker follows allocation into the garbage collector, whose goroutines no workflow can see.
  runtime.mallocgc: false
  # These run only inside side effects, whose results are recorded.
  github.com/countersign/countersign/workflows.parseSignal: false
  (*github.com/countersign/countersign/workflows.approval).consult: false
  runtime/debug.Stack: false
