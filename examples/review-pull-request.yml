# Reviews the Mendix app in a pull request, uploads the findings to code scanning, and posts what changed in the model.
# Copy it to .github/workflows/ in the app's repository, and set the repository variable MXPERT_URL to mxpert's git URL.
name: Review the app

on:
  pull_request:
  # Code scanning compares a pull request's findings with those of its base branch.
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          lfs: true
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install mxpert
        env:
          MXPERT_URL: ${{ vars.MXPERT_URL }}
        run: |
          git clone --depth 1 "$MXPERT_URL" "$RUNNER_TEMP/mxpert"
          npm --prefix "$RUNNER_TEMP/mxpert" run prepare
          npm install --global "$RUNNER_TEMP/mxpert"

      - name: Review
        run: mxpert review --output "$RUNNER_TEMP/review.sarif"

      # Exit status 1, for findings, fails the job, and the steps below still run.
      - name: Upload the findings
        if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/review.sarif
          category: mxpert

      - name: Post the model's diff
        # A pull request from a fork has no right to comment.
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          RANGE: ${{ github.event.pull_request.base.sha }}...${{ github.event.pull_request.head.sha }}
        run: |
          mxpert diff "$RANGE" > "$RUNNER_TEMP/diff.md"
          {
            # A comment holds 65,536 characters.
            if (($(wc -c < "$RUNNER_TEMP/diff.md") > 65000)); then echo "Cut short. For all of it: mxpert diff $RANGE"; fi
            head -c 65000 "$RUNNER_TEMP/diff.md"
          } | gh pr comment "$NUMBER" --edit-last --create-if-none --body-file -
