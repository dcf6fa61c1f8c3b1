// The library's messages name its options between backticks, as `marks` or `size: "5x4"`. Each app has its own words for them.

const MENTION = /`([a-z][A-Za-z]*)(?:: (?:"([^`]*)"|([^`\s]+)))?`/g;

export function withOptionsAs(message: string, wordsFor: (name: string, value?: string) => string): string {
  return message.replace(MENTION, (_, name: string, text?: string, other?: string) => wordsFor(name, text ?? other));
}
