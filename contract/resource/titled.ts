/** For a schema's `meta`: its label in forms and histories, read in the language of whoever asks. */
export const titled = (label: () => string): { title: string } => ({
  get title() {
    return label();
  },
});
