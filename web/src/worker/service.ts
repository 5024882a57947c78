// The site's service worker. `kata web` puts RELEASE before it, so each release installs anew.
declare const RELEASE: string;
declare const self: ServiceWorkerGlobalScope;

const PATIENCE_MS = 3000;
const { scope } = self.registration;
const PAGE = `${scope}index.html`;
// Other sites, and other copies of this one, may share the origin and its caches.
const OURS = `katabox ${scope} `;

async function keep(): Promise<void> {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const page = await response.blob();
  if (!response.ok || !(await page.slice(0, 500).text()).includes("katabox-sources")) {
    throw new Error("the server sent something other than the page");
  }
  // A response of its own, since some hosts redirect index.html, and a redirect cannot be replayed.
  const kept = new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await (await caches.open(OURS + RELEASE)).put(PAGE, kept);
  await self.skipWaiting();
}

async function forgetOlderReleases(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== OURS + RELEASE) await caches.delete(name);
  }
  await self.clients.claim();
}

/** The server is asked first, so that a new release is seen at once. */
async function page(request: Request): Promise<Response> {
  const kept = await caches.match(PAGE, { cacheName: OURS + RELEASE });
  if (!kept) return fetch(request);
  const asked = fetch(request, { cache: "no-cache" }).catch(() => undefined);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asked, late]);
  return response?.ok ? response : kept;
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOlderReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.mode === "navigate" && [scope, PAGE].includes(origin + pathname)) {
    event.respondWith(page(event.request));
  }
});

export {};
