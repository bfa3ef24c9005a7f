import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  // `npm test` checks types itself, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false, authInterrupts: true, serverActions: { bodySizeLimit: "5mb" } },
};

export default config;
