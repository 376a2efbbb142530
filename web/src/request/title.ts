/** A request's title, after its number if it has one. */
export const numbered = ({ number, title }: { number?: string; title: string }) =>
  number ? `${number} ${title}` : title;
