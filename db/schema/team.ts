import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Role } from "#lib/domain/accounts/access";
import { articleReference } from "./articles";

const moment = () => integer({ mode: "timestamp_ms" });
const stamps = () => ({ createdAt: moment().notNull(), updatedAt: moment().notNull() });

// The first four have the columns that better-auth expects of its user, session, account and verification.

export const members = sqliteTable("members", {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: integer({ mode: "boolean" }).notNull().default(false),
  image: text(),
  role: text().$type<Role>().notNull(),
  ...stamps(),
});

const memberReference = () => text().references(() => members.id, { onDelete: "cascade" });

export const sessions = sqliteTable(
  "sessions",
  {
    id: text().primaryKey(),
    userId: memberReference().notNull(),
    token: text().notNull().unique(),
    expiresAt: moment().notNull(),
    ipAddress: text(),
    userAgent: text(),
    ...stamps(),
  },
  (table) => [index("sessions_by_member").on(table.userId)],
);

export const credentials = sqliteTable("credentials", {
  id: text().primaryKey(),
  userId: memberReference().notNull(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  password: text(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: moment(),
  refreshTokenExpiresAt: moment(),
  scope: text(),
  ...stamps(),
});

export const verifications = sqliteTable("verifications", {
  id: text().primaryKey(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: moment().notNull(),
  ...stamps(),
});

/** A link that works once: to join with a role, or, with `memberId`, to set that member's password. */
export const invitations = sqliteTable("invitations", {
  id: text().primaryKey(),
  secretHash: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  note: text().notNull(),
  memberId: memberReference(),
  /** Null for a link that was printed on the console. */
  invitedBy: memberReference(),
  expiresAt: integer().notNull(),
});

export const apiTokens = sqliteTable("api_tokens", {
  id: text().primaryKey(),
  secretHash: text().notNull().unique(),
  memberId: memberReference().notNull(),
  name: text().notNull(),
  createdAt: integer().notNull(),
  usedAt: integer(),
});

export const shares = sqliteTable(
  "shares",
  {
    token: text().primaryKey(),
    articleId: articleReference(),
    /** Null: whichever revision was signed last. */
    revision: integer(),
    showQuotes: integer({ mode: "boolean" }).notNull(),
    showResearch: integer({ mode: "boolean" }).notNull(),
    sharedBy: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [index("shares_by_article").on(table.articleId)],
);
