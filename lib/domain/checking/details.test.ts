import fc from "fast-check";
import { toCardinal } from "n2words/en-GB";
import { describe, expect, test } from "vitest";
import { missingDetails } from "./details";

describe("passes", () => {
  test.each([
    ["Data is kept for thirty days.", "We keep data for 30 days."],
    ["It is a 30-day period.", "The period is thirty (30) calendar days."],
    ["Bis zu 1.000 Nutzer und 2,5 GB.", "Up to 1,000 users and 2.5 GB."],
    ["Jusqu’à 10 000 fichiers pendant quatre-vingt-dix jours.", "Up to 10,000 files for 90 days."],
    ["Nach dreißig Tagen.", "After 30 days."],
    ["解約後３０日間はデータを保持します。", "We keep data for thirty days after you cancel."],
    ["2021年3月4日から、月額10ドル、最大1万件。", "From March 4th, 2021: $10 a month, up to 10,000 items."],
    ["数据保留三十天，这已经十分充足。", "Data is kept for 30 days."],
    ["1か月ごとに請求されます。", "You are billed monthly."],
    ["It takes two weeks.", "It takes 14 days."],
    ["It lasts 12 months.", "It lasts for a year."],
    ["From 4 March 2021.", "Effective 2021-03-04."],
    ["Ab 04.03.2021.", "Effective March 4, 2021."],
    ["There are three plans, and one of them is free.", "Plans: Free, Team and Business."],
    ["You may cancel at any time.", "Cancel whenever you like."],
    ["About 1.2 million people.", "1,234,567 people."],
    ["It costs 15 dollars, or 20 percent less.", "It costs $15.00 (20% less)."],
    ["Support closes at 17:00.", "We close at 5 pm."],
    ["Logs are kept for 30 days.", "Plan: Team | Days kept: 30"],
    ["Refunds take 3 to 5 business days.", "Refunds take 3–5 days."],
    ["Files go to S3 over IPv6.", "Files go to Amazon's storage."],
    ["See example.com or write to help@example.com.", "See https://www.example.com/help, or Help@example.com."],
    ["1Password and 99designs need 2FA.", "These services need a second factor."],
    ["Booking.com refunds you.", "We refund you. See https://example.com/help."],
    ["It starts at 55%.", "The threshold is 0.55."],
    ["Since v1.29.2.", "Added in 1.29.2."],
  ])("%s", (text, evidence) => expect(missingDetails(text, evidence)).toBeNull());
});

describe("holds back", () => {
  test.each([
    ["Data is kept for 90 days.", "Data is kept for 30 days.", "It says “90 days”, but the source says “30 days”."],
    ["It is kept for 30 weeks.", "It is kept for 30 days.", "“30 weeks”, but the source says “30 days”"],
    ["It is due on the 3rd.", "It is due on the 5th.", "“3”"],
    ["See example.org.", "See example.com.", "“example.com”"],
    ["Up to 100 MB.", "Up to 100 GB.", "“100 MB”, but the source says “100 GB”"],
    ["It costs €15.", "It costs $15.", "“€15”, but the source says “$15”"],
    ["It is kept for ninety days.", "It is kept for thirty days.", "“ninety days”"],
    ["It lasts one year.", "It lasts two years.", "“two years”"],
    ["There are four plans.", "We offer three plans.", "“four”, but the source says “three”"],
    ["From April 3, 2021.", "From March 3, 2021.", "“April”, but the source says “March”"],
    ["From March 3, 2022.", "From March 3, 2021.", "“2022”, but the source says “2021”"],
    ["データは90日間保持されます。", "Data is kept for 30 days.", "“30 days”"],
    ["Only 1 user.", "Up to 1,000 users.", "“1,000”"],
    ["Refunds take 5 days.", "Refunds are quick.", "“5 days”, which is not in the source"],
    ["Since v1.29.3.", "Added in v1.29.2.", "“1.29.3”"],
    ["See https://example.com/refunds.", "See https://example.com/help.", "https://example.com/refunds"],
    ["Write to billing@example.com.", "Write to help@example.com.", "“help@example.com”"],
  ])("%s", (text, evidence, reason) => expect(missingDetails(text, evidence)).toContain(reason));
});

test("a text is always evidence enough for itself", () => {
  const piece = fc.constantFrom(..."1|30|1.000|,|.|-| |days|$|万|月|May|one|hundred|a.com|@|/|v|%|三十|pm".split("|"));
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join("")),
  );
  fc.assert(
    fc.property(text, (said) => missingDetails(said, said) === null),
    { numRuns: 2000 },
  );
});

test("a number equals itself in any format, and no other", () => {
  const locale = fc.constantFrom("en", "de", "fr", "de-CH", "en-IN");
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 99_999_999 }), locale, locale, (number, one, other) => {
      const evidence = `Up to ${number.toLocaleString(other)} files.`;
      expect(missingDetails(`${number.toLocaleString(one)} files`, evidence)).toBeNull();
      expect(missingDetails(`${(number + 1).toLocaleString(one)} files`, evidence)).not.toBeNull();
    }),
  );
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 999 }), (days) => {
      expect(missingDetails(`${toCardinal(days)} days`, `${days} days`)).toBeNull();
      expect(missingDetails(`${toCardinal(days)} days`, `${days + 1} days`)).not.toBeNull();
    }),
  );
});
