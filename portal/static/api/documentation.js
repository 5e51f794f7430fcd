const reference = document.getElementById("reference");

// The page has its own heading, and screen readers need a label on the body and no link in a button.
const plainer = ({ React }) => ({
  components: {
    InfoContainer: () => null,
    DeepLink: ({ text }) => React.createElement("span", null, text),
    TextArea: (props) => React.createElement("textarea", { "aria-label": "Request body", ...props }),
  },
});

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  plugins: [plainer],
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  syntaxHighlight: false,
  // Someone who is signed in can try requests with no token.
  requestInterceptor(request) {
    if (!request.headers.Authorization && (request.method ?? "GET") !== "GET") {
      request.headers["X-CSRFToken"] = reference.dataset.csrf;
    }
    return request;
  },
});
