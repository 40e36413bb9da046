SwaggerUIBundle({
  url: "/api/schema",
  dom_id: "#docs",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // Or the page would send its address to swagger.io, for a badge.
  validatorUrl: null,
});
