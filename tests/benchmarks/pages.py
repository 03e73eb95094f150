"""A chapter's first view on a slow phone: python -m tests.benchmarks.pages

It measures the site in site/, or in the folder that MLNOTES_SITE names. Each visit has
an empty cache, and lasts until the network falls idle. The host compresses with gzip.
Every chapter is visited in each of three rounds. Its times are the middle ones, so that
a busy spell on the machine is not taken for a slow chapter.
"""

import os
import sys
from pathlib import Path
from statistics import median

from bookbuild.chromium import ADVICE, find_chromium, launched
from tests.benchmarks.measure import report
from tests.books import ROOT
from tests.browser.first_view import BUDGET_KILOBYTES, PHONE, observe, observed
from tests.browser.host import hosting
from tests.browser.reader import PATIENCE, Reader
from tests.browser.real_book import CHAPTERS

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,  # milliseconds
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 0.75e6 / 8,
}
SLOW_PROCESSOR = {"rate": 4}
ROUNDS = 3
TARGETS = [
    ("Bytes", "KB", max, BUDGET_KILOBYTES),
    ("CLS", "", max, 0),
    ("LCP", "s", median, 2.5),
    ("Run buttons work", "s", median, 3.5),
]


def first_view(browser, site, path):
    """One visit's figures, in the order of the targets."""
    with hosting(site) as host, browser.new_context(**PHONE) as context:
        context.set_default_timeout(PATIENCE)
        reader = Reader(context, host)
        tools = context.new_cdp_session(reader.page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", SLOW_PROCESSOR)
        observe(reader.page)
        reader.open(path).wait_for_load_state("networkidle")
        seen = observed(reader.page)
        assert not reader.faults, reader.faults
        return host.bytes_sent / 1000, seen["shift"], seen["paint"], seen["buttons"]


def chapters(browser, site):
    print(f"A phone, {PHONE['viewport']['width']} pixels wide")
    rounds = [
        {path: first_view(browser, site, path) for path in CHAPTERS}
        for _ in range(ROUNDS)
    ]
    for index, (measure, unit, summary, at_most) in enumerate(TARGETS):
        visits = {path: [each[path][index] for each in rounds] for path in CHAPTERS}
        values = {path: summary(visits[path]) for path in CHAPTERS}
        worst = max(values, key=values.get)
        report(f"  {measure}, median of {len(values)}", median(values.values()), unit)
        if summary is median:
            report(f"  {measure}, slowest visit", max(map(max, visits.values())), unit)
        label = f"  {measure}, worst" + (f": {worst}" if values[worst] else "")
        yield report(label, values[worst], unit, at_most=at_most)


def main():
    chromium = find_chromium() or sys.exit(ADVICE)
    site = Path(os.environ.get("MLNOTES_SITE") or ROOT / "site")
    if not site.is_dir():
        sys.exit(f"There is no site in {site}. Run `make site` first.")
    with launched(chromium) as browser:
        met = list(chapters(browser, site))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
