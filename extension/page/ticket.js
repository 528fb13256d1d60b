/**
 * Gives one of the server's own pages its way into the person's settings.
 * @param {{ server: string, ticket: string }} welcome
 */
export function handOver({ server, ticket }) {
  const { dataset } = document.documentElement;
  if (location.origin === server && dataset.ticket !== ticket) dataset.ticket = ticket;
}
