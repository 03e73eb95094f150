name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  MLNOTES_REQUIRE_BROWSER: "1" # no Chromium, or no matplotlib for it, is a failure

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"] # newest.yml tries the newest, and holds nothing up
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # released chapters are tested too
      - uses: ./.github/actions/tools
        with:
          python: ${{ matrix.python }}
      - run: make lint
        if: matrix.python == '3.11'
      - run: make test sweep
      - run: .ci/try-installing

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install a font for the glossary's Chinese, which the PDF must carry
        run: sudo apt-get update -qq && sudo apt-get install -y -qq fonts-noto-cjk
      - run: make pdf sweep # builds site/ once, adds the PDF, and runs every page
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          REPO_URL: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
