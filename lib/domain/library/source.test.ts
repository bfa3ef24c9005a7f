import { expect, test } from "vitest";
import { fileAtCommit, remoteOf } from "./repository";
import { kindOfAddress } from "./source";

test.each([
  ["git@git.example.com:team/docs", "git"],
  ["ssh://git@git.example.com:2222/team/docs", "git"],
  ["https://git.example.com/team/docs.git", "git"],
  ["https://github.com/team/docs", "git"],
  ["file:///srv/docs", "git"],
  ["https://github.com/sitemap.xml", "sitemap"],
  ["https://example.com/help/", "sitemap"],
  ["/srv/docs", "folder"],
  ["C:\\docs", "folder"],
])("%s is taken as %s", (address, kind) => expect(kindOfAddress(address)).toBe(kind));

test.each([
  ["git@github.com:team/docs.git", "https://github.com/team/docs/blob/abc/a%23b/c.md"],
  ["ssh://git@git.example.com:2222/team/docs.git/", "https://git.example.com/team/docs/blob/abc/a%23b/c.md"],
  ["https://bot:token@git.example.com:8443/docs", "https://git.example.com:8443/docs/blob/abc/a%23b/c.md"],
  ["git@bitbucket.org:team/docs.git", "https://bitbucket.org/team/docs/src/abc/a%23b/c.md"],
])("a file of %s is at %s", (address, link) =>
  expect(fileAtCommit(remoteOf(address) ?? expect.fail(), "abc", "a#b/c.md")).toBe(link),
);
