/** A file's own fault, told to the person who brought it. */
export class UnreadableFile extends Error {}
