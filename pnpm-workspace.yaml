packages:
  - packages/*
  - apps/*
  - benchmarks

# tfjs-node is an optional peer that users add themselves.
autoInstallPeers: false

# The licence plugin runs in tsdown's own bundler.
peerDependencyRules:
  ignoreMissing: [rollup]

# onnxruntime-node's script only fetches CUDA; its CPU runtime ships in the package.
ignoredBuiltDependencies:
  - onnxruntime-node
  - protobufjs
  - cbor-extract
  - esbuild
  - core-js

# Overrides .npmrc, so that installing builds the package.
ignoreScripts: false
