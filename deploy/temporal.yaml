# Temporal's dynamic settings.

# It would call home.
frontend.enableServerVersionCheck:
  - value: false
# A resubmit reuses its workflow id at once.
history.workflowIdReuseMinimalInterval:
  - value: 0s
# The search attributes are used right after they are made.
system.namespaceCacheRefreshInterval:
  - value: 1s
# Deletions of runs that have just ended would hold each other up for minutes, and erasures with them.
# Leave this out on a server that others use for child workflows: a parent could miss the end of a deleted child.
history.transferProcessorEnsureCloseBeforeDelete:
  - value: false
# With the default of 1, a shard's runs queue up behind each other's disk writes.
history.shardIOConcurrency:
  - value: 8
# By default it keeps 128,000 runs. Leave history.cacheSizeBasedLimit off: with Updates it can crash the server.
history.hostLevelCacheMaxSize:
  - value: 4000
# More partitions pay only with more than one matching host.
matching.numTaskqueueReadPartitions:
  - value: 1
matching.numTaskqueueWritePartitions:
  - value: 1
