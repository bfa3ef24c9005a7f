import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Answer } from "#lib/domain/ask/answer";
import type { QuestionStatus } from "#lib/domain/gaps/question";
import { collections, documents } from "./library";

const collectionReference = () =>
  text()
    .notNull()
    .references(() => collections.id, { onDelete: "cascade" });

export const answers = sqliteTable(
  "answers",
  {
    id: text().primaryKey(),
    collectionId: collectionReference(),
    key: text().notNull(),
    question: text().notNull(),
    /** Who asked. Null if a gaps run did. */
    author: text(),
    answered: integer({ mode: "boolean" }).notNull(),
    createdAt: integer().notNull(),
    /** Null once a document that it cites has been erased. */
    content: text({ mode: "json" }).$type<Answer>(),
  },
  (table) => [
    index("answers_by_question").on(table.collectionId, table.key),
    index("answers_by_time").on(table.createdAt),
  ],
);

/** The documents whose words an answer holds. A document cannot be deleted before those words are. */
export const answerDocuments = sqliteTable(
  "answer_documents",
  {
    answerId: text()
      .notNull()
      .references(() => answers.id, { onDelete: "cascade" }),
    documentId: text()
      .notNull()
      .references(() => documents.id),
  },
  (table) => [
    primaryKey({ columns: [table.answerId, table.documentId] }),
    index("answers_by_document").on(table.documentId),
  ],
);

/** A file of questions. Its id comes from its questions, so the same file twice is one list. */
export const questionLists = sqliteTable("question_lists", {
  id: text().primaryKey(),
  collectionId: collectionReference(),
  name: text().notNull(),
  author: text().notNull(),
  createdAt: integer().notNull(),
});

export const listedQuestions = sqliteTable(
  "listed_questions",
  {
    listId: text()
      .notNull()
      .references(() => questionLists.id, { onDelete: "cascade" }),
    key: text().notNull(),
    text: text().notNull(),
    times: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.listId, table.key] })],
);

/** Where a question stands after its latest answer. */
export const questionStates = sqliteTable(
  "question_states",
  {
    collectionId: collectionReference(),
    key: text().notNull(),
    status: text().$type<Exclude<QuestionStatus, "unchecked">>().notNull(),
    answerId: text().references(() => answers.id, { onDelete: "set null" }),
    firmlyRefused: integer({ mode: "boolean" }).notNull(),
    checkedAt: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.collectionId, table.key] }), index("states_by_answer").on(table.answerId)],
);

/** The questions that a person found to be none of the documentation's business. */
export const dismissedQuestions = sqliteTable(
  "dismissed_questions",
  { collectionId: collectionReference(), key: text().notNull() },
  (table) => [primaryKey({ columns: [table.collectionId, table.key] })],
);
