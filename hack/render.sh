#!/bin/sh
# Renders example/$1 through the real `crossplane render`, without Docker.
set -eu
example=example/$1
pids=
trap 'kill $pids 2>/dev/null || true' EXIT

.tools/function-kustomize --insecure --address 127.0.0.1:9443 --metrics-address= 2>/dev/null &
pids=$!
if grep -q function-patch-and-transform "$example/functions.yaml"; then
	.tools/function-patch-and-transform --insecure --address 127.0.0.1:9444 2>/dev/null &
	pids="$pids $!"
fi

set -- "$example/xr.yaml" "$example/composition.yaml" "$example/functions.yaml"
if [ -f "$example/observed.yaml" ]; then
	set -- "$@" --observed-resources "$example/observed.yaml"
fi
if [ -f "$example/required.yaml" ]; then
	set -- "$@" --required-resources "$example/required.yaml"
fi
if [ -f "$example/xrd.yaml" ]; then
	set -- "$@" --xrd "$example/xrd.yaml"
fi
.tools/crossplane render "$@" --crossplane-binary .tools/crossplane-core
