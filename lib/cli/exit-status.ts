/** The sources do not cover the topic, or do not answer the question. */
export const NOT_COVERED = 3;
