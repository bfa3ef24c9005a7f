/** Endings that the public DNS does not hand out. */
const LOCAL_ENDING = /\.(?:local|localhost|localdomain|internal|intranet|lan|corp|home|private|test|arpa)$/;
const CREDENTIAL_NAME = /token|secret|passw|credential|session|signature|jwt|ticket|key$|^(?:sig|auth|sid|pwd|code)$/i;
/** Whatever its parameter is called, a long run of mixed letters and digits may be a key. */
const OPAQUE_VALUE = /^(?=.*\d)(?=.*[a-z])[^\s/]*[a-z\d]{20}/i;

export const hostOf = (address: string): string => URL.parse(address)?.hostname.replace(/\.$/, "") ?? "";

/** Whether whoever reads the address could use it to get in. */
export function hasCredentials(address: string): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const parameters = `${url.pathname}${url.search}${url.hash}`.matchAll(/[?&#;]([^=?&#;/]+)=([^&#;]+)/g);
  return (
    Boolean(url.username || url.password) ||
    parameters.some(([, name = "", value = ""]) => CREDENTIAL_NAME.test(name) || OPAQUE_VALUE.test(value))
  );
}

const PRIVATE_RANGE = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+$/;
const COMPANY_ENDING = /\.(?:internal|intranet|lan|corp)$/;

/** For a host written without a scheme or path, which must not be taken for a file such as `settings.local`. */
export function isPrivateBareHost(written: string, privateHosts: string[]): boolean {
  const host = hostOf(`https://${written}`);
  const local = COMPANY_ENDING.test(host) || (LOCAL_ENDING.test(host) && /:\d|\..*\.local$/.test(written));
  return local || PRIVATE_RANGE.test(host) || privateHosts.some((entry) => hostOf(`http://${entry}`) === host);
}

/** What the address itself gives away. `privateHosts` are known to be private, each with or without a port. */
export function isPrivateAddress(address: string, privateHosts: string[]): boolean {
  const host = hostOf(address);
  // A bare IP address counts whatever its range: public sites have names.
  const local = !host.includes(".") || /^[\d.]+$/.test(host) || LOCAL_ENDING.test(host);
  return local || hasCredentials(address) || privateHosts.some((entry) => hostOf(`http://${entry}`) === host);
}
