import { randomBytes } from "node:crypto";

/** Next.js reads the nonce from the policy on the request, and puts it on its own scripts. */
export function securityHeaders(development: boolean): Record<string, string> {
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString("base64")}' 'strict-dynamic'${development ? " 'unsafe-eval'" : ""}`,
    // The editor adds styles long after the page's nonce was issued. No style can load anything from elsewhere.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-security-policy": policy.join("; "),
    "x-content-type-options": "nosniff",
    // A public link's address is its secret, and must not travel to the sites that it cites.
    "referrer-policy": "same-origin",
  };
}
