const reference = document.getElementById("reference");

// The page has its own heading.
const withoutTitle = () => ({ components: { InfoContainer: () => null } });

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  plugins: [withoutTitle],
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  // Someone who is signed in can try requests with no token.
  requestInterceptor(request) {
    if (!request.headers.Authorization && (request.method ?? "GET") !== "GET") {
      request.headers["X-CSRFToken"] = reference.dataset.csrf;
    }
    return request;
  },
});
