/** Only a site that `kata web --out DIR` wrote has a service worker beside it. */
export function keepForOfflineUse(): void {
  if (!document.querySelector('meta[name="katabox-site"]') || location.protocol === "file:") return;
  // Where a browser refuses it, the site still works while it can be reached.
  addEventListener("load", () => navigator.serviceWorker?.register("sw.js").catch(console.warn));
}
