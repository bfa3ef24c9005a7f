/** Where a repository is hosted. `site` is its page in a browser, if the host is of the usual kind. */
export type Remote = { name: string; site: string };

const SCP_LIKE = /^(?:[\w.-]+@)?(\w[\w.-]+):(?!\/\/|:)\/?(.+)$/;

/** The same for a repository's https and ssh addresses, and free of credentials. Null for a path on this machine. */
export function remoteOf(address: string): Remote | null {
  const url = URL.parse(address.replace(SCP_LIKE, "ssh://$1/$2"));
  if (!url || !/^(?:https?|ssh|git):$/.test(url.protocol) || !/^[\w[]/.test(url.hostname)) return null;
  // ssh would take it for an option.
  if (url.protocol === "ssh:" && /^(?:-|%2d)/i.test(url.username)) return null;
  const path = url.pathname.replace(/(?:\.git)?\/*$/, "");
  const site = url.protocol.startsWith("http") ? url.origin : `https://${url.hostname}`;
  return { name: `${url.hostname}${path}`.toLowerCase(), site: `${site}${path}` };
}

/** A file's page at a commit. GitHub, GitLab and Gitea all answer to `/blob/`. */
export function fileAtCommit({ name, site }: Remote, commit: string, path: string): string {
  if (name.includes("/_git/")) return `${site}?path=${encodeURIComponent(`/${path}`)}&version=GC${commit}`;
  const view = name.startsWith("bitbucket.org/") ? "src" : name.startsWith("codeberg.org/") ? "src/commit" : "blob";
  return `${site}/${view}/${commit}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

export const shortCommit = (id: string): string => id.slice(0, 7);
