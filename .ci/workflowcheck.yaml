decls:
  # The checker follows allocation into the garbage collector, whose goroutines no workflow can see.
  runtime.mallocgc: false
  # A replay never runs these: it reads the recorded result of a side effect, or of the activity that got the verdict.
  github.com/countersign/countersign/workflows.parseSignal: false
  (*github.com/countersign/countersign/workflows.approval).consult: false
  runtime/debug.Stack: false
