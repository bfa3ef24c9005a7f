import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  // Titles and link previews go in the head for every reader, not in a script for all but known robots.
  htmlLimitedBots: /.*/,
  // `npm test` checks types itself, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Left out of the bundle, which would otherwise need every client and store that BullMQ can work with.
  serverExternalPackages: ["bullmq", "ioredis"],
  // A browser asks for this when it looks between two pages, while the head names no icon.
  redirects: async () => [{ source: "/favicon.ico", destination: "/icon.svg", permanent: false }],
  experimental: {
    // Most users build once, and writing this cache would only make them wait.
    turbopackFileSystemCacheForBuild: false,
    agentUpgrade: false,
    authInterrupts: true,
    serverActions: { bodySizeLimit: "5mb" },
  },
};

export default config;
