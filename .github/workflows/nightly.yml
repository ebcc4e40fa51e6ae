name: Nightly property tests
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  contents: read
jobs:
  properties:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npx -y pnpm@10 install --frozen-lockfile
      - name: 100 times the cases, with a fresh seed
        run: |
          export NOISEGRID_TEST_SEED=$((RANDOM * 32768 + RANDOM)) NOISEGRID_TEST_SCALE=100
          replay="NOISEGRID_TEST_SEED=$NOISEGRID_TEST_SEED NOISEGRID_TEST_SCALE=100 npx pnpm test"
          echo "To replay this run: $replay"
          npx pnpm test || { echo "::error::Replay the failure with: $replay"; exit 1; }
