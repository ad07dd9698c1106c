// The bookmarklet, which runs on somebody else's page. app/visits.py reads what it sends.
async (explainer) => {
  const MOST_BYTES = 512001; // One past what crawlers read, which shows that the file goes on.
  const MOST_RESOURCES = 1000;
  const LONGEST_URL = 2000;
  const RESOURCE_KINDS = ["link", "css", "script", "img", "image", "input", "early-hints"];

  // Only during the click may a tab be opened.
  const tab = open("") ?? window;
  const asText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

  async function readFile() {
    const options = { cache: "no-store", signal: AbortSignal.timeout(15000) };
    const response = await fetch(`${location.origin}/robots.txt`, options);
    const reader = response.ok && response.body?.getReader();
    let content = "";
    while (reader && content.length < MOST_BYTES) {
      const { done, value } = await reader.read();
      if (done) break;
      content += asText(value.subarray(0, MOST_BYTES - content.length));
    }
    if (reader) reader.cancel();
    // A login page's query may hold a token.
    const redirect = response.redirected ? response.url.split("?")[0] : "";
    return { status: response.status, content, redirect };
  }

  // The browser's record ends after 250 requests, so the page's own elements are added.
  const requests = performance.getEntriesByType("resource");
  const loaded = [
    ...requests.filter((each) => RESOURCE_KINDS.includes(each.initiatorType)).map((each) => each.name),
    ...Array.from(document.styleSheets, (sheet) => sheet.href),
    ...Array.from(document.scripts, (script) => !script.noModule && script.src),
    ...Array.from(document.images, (image) => image.complete && image.currentSrc),
  ];
  const resources = [...new Set(loaded)].filter((url) => /^https?:/.test(url));
  const listed = resources.filter((url) => url.length <= LONGEST_URL).slice(0, MOST_RESOURCES);
  const visit = {
    page: location.href.split("#")[0],
    file: await readFile().catch(() => null),
    resources: listed,
    partial: listed.length < resources.length,
  };

  const deflated = new Blob([JSON.stringify(visit)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = btoa(asText(new Uint8Array(await new Response(deflated).arrayBuffer())));
  const link = tab.document.createElement("a");
  link.href = `${explainer}#page=1.${packed.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
  link.target = "_self";
  link.referrerPolicy = "no-referrer";
  if (tab !== window) tab.opener = null;
  link.click();
}
