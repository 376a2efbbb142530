#!/bin/sh
# Makes the namespace unless it exists. Temporal's port opens before it can answer, hence the attempts.
set -eu

for _ in $(seq 60); do
	temporal operator namespace describe --namespace "$TEMPORAL_NAMESPACE" && exit
	temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 720h || true
	sleep 2
done
exit 1
