/** The address of a list with these filters set. */
export const listLink = (resource: string, filter: object): string =>
  `/app/${resource}?filter=${encodeURIComponent(JSON.stringify(filter))}`;
