"""A first and a second visit over a slow link, counted in round trips."""

from dataclasses import dataclass

from page import VIEWPORT, bench
from playwright.sync_api import Page

LATENCY_MS = 80
VISITS = 5

# Resolves to what had crossed the link when the network was first drawn with its answer.
WATCH_LOADING = """
performance.setResourceTimingBufferSize(1000);
window.loaded = new Promise(function check(resolve) {
  if (!document.querySelector("[aria-busy=false] [data-node]")) {
    return requestAnimationFrame(() => check(resolve));
  }
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const sent = entries.filter((entry) => entry.transferSize > 0);
  resolve({
    milliseconds: performance.now(),
    size: sent.reduce((sum, entry) => sum + entry.transferSize, 0),
    requests: sent.map((entry) => [entry.requestStart, entry.responseEnd]),
  });
});"""


@dataclass
class Visit:
    milliseconds: float
    size: int
    requests: list[tuple[float, float]]  # when each was sent, and when its reply ended

    @property
    def round_trips(self) -> int:
        """The longest series of requests in which each was sent after the last had ended."""
        count, free_at = 0, 0.0
        for start, end in sorted(self.requests, key=lambda request: request[1]):
            if start >= free_at:
                count, free_at = count + 1, end
        return count

    def __str__(self) -> str:
        return (
            f"{len(self.requests)} requests, {self.size / 1000:.0f} kB, "
            f"{self.milliseconds:.0f} ms, {self.round_trips} round trips"
        )


def visit(page: Page, url: str, latency: int) -> Visit:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    link = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", link)
    page.add_init_script(WATCH_LOADING)
    with page:
        page.goto(url)
        return Visit(**page.evaluate("loaded"))


def main() -> None:
    with bench() as run, run.browser.new_context(viewport=VIEWPORT) as context:

        def median_visit(latency: int) -> Visit:
            visits = [visit(context.new_page(), run.server.url, latency) for _ in range(VISITS)]
            return sorted(visits, key=lambda each: each.milliseconds)[VISITS // 2]

        first = visit(context.new_page(), run.server.url, LATENCY_MS)
        second, local = median_visit(LATENCY_MS), median_visit(0)
    print(f"First visit, {LATENCY_MS} ms of latency: {first}")
    print(f"Second visit: {second} (target 5)")
    print(
        f"Second visit with no latency: {local.milliseconds:.0f} ms, so the link costs "
        f"{(second.milliseconds - local.milliseconds) / LATENCY_MS:.1f}× its latency"
    )
