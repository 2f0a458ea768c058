export function dashboardResponse(): Response {
  return new Response('', { status: 404 });
}
