// What the other scripts share. The manifest lists what this version of the site holds.

export const here = (path) => new URL(path, import.meta.url).href;

export const notify = (commands, message, seconds) =>
  commands.execute("apputils:notify", { message, options: { autoClose: seconds * 1000 } });

export async function get(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be downloaded.`);
  return response;
}

export const manifest = await (await get(here("manifest.json"))).json();

// Python's worker tells the page what it is waiting for.
export const news = new BroadcastChannel(here("."));
