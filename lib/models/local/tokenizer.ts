import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type { ModelInput } from "./local-model";

/** No token is longer on average, so the rest of a huge text need not be tokenized. */
const CHARACTERS_A_TOKEN = 12;
/** How much less likely than the rarest piece SentencePiece takes an unknown character to be. */
const UNKNOWN_PENALTY = 10;
const WORDS_REMEMBERED = 20_000;

/** `lengths` are those of the pieces of a pair's second text. */
export type Tokens = { ids: number[]; types: number[]; lengths: number[] };
type Vocabulary = [piece: string, score: number][];

/** The likeliest way to cut a word into pieces of the vocabulary. */
function unigramCutter(vocabulary: Vocabulary, ids: Map<string, number>): (text: string) => string[] {
  const scores = Float64Array.from(vocabulary, ([, score]) => score);
  const unknown = scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY;
  const longest = vocabulary.reduce((most, [piece]) => Math.max(most, piece.length), 1);
  return (text) => {
    const best = new Float64Array(text.length + 1).fill(-Infinity, 1);
    const starts = new Int32Array(text.length + 1);
    for (let start = 0, next = 0; start < text.length; start = next) {
      next = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
      for (let end = next; end <= Math.min(text.length, start + longest); end++) {
        const id = ids.get(text.slice(start, end));
        if (id === undefined && end > next) continue;
        const score = (best[start] as number) + (id === undefined ? unknown : (scores[id] ?? unknown));
        if (score <= (best[end] as number)) continue;
        best[end] = score;
        starts[end] = start;
      }
    }
    const pieces: string[] = [];
    for (let end = text.length; end > 0; end = starts[end] as number) pieces.push(text.slice(starts[end], end));
    return pieces.reverse();
  };
}

/** No piece reaches across the "▁" that starts a word, and most words come again. */
function wordByWord(cut: (word: string) => string[]): (text: string) => string[] {
  const known = new Map<string, string[]>();
  return (text) =>
    text.split(/(?=▁)/).flatMap((word) => {
      if (known.size > WORDS_REMEMBERED) known.clear();
      if (!known.has(word)) known.set(word, cut(word));
      return known.get(word) ?? [];
    });
}

/** The library's tokenizer. For a Unigram model it would build a trie, which takes most of a start and 100 to 250 MB. */
export function readTokenizer(folder: string): Tokenizer {
  const [json, config] = ["tokenizer.json", "tokenizer_config.json"].map((file) =>
    JSON.parse(readFileSync(join(folder, file), "utf8")),
  );
  if (json.model?.type !== "Unigram") return new Tokenizer(json, config);
  const vocabulary: Vocabulary = json.model.vocab;
  const vocab = vocabulary.slice(0, json.model.unk_id + 1);
  const tokenizer = new Tokenizer({ ...json, model: { ...json.model, vocab } }, config);
  const ids = tokenizer.model?.tokens_to_ids ?? new Map();
  for (const [id, [piece]] of vocabulary.entries()) ids.set(piece, id);
  Object.assign(tokenizer.model ?? {}, { tokenize: wordByWord(unigramCutter(vocabulary, ids)) });
  return tokenizer;
}

/** With the model's special tokens. Longer input is cut; of a pair, the longer text. */
export function tokenize(tokenizer: Tokenizer, input: ModelInput, maxTokens: number): Tokens {
  const [first = [], second] = [input]
    .flat()
    .map((text) => tokenizer.tokenize(text.slice(0, maxTokens * CHARACTERS_A_TOKEN)));
  while (first.length + (second?.length ?? 0) > maxTokens - 4)
    (second && second.length > first.length ? second : first).pop();
  const { tokens, token_type_ids: types } = tokenizer.post_processor?.(first, second ?? null, true) ?? {
    tokens: first,
  };
  const unknown = tokenizer.model?.unk_token_id ?? 0;
  return {
    ids: tokens.map((token: string) => tokenizer.token_to_id(token) ?? unknown),
    types: types ?? tokens.map(() => 0),
    lengths: second?.map((piece) => piece.length) ?? [],
  };
}
