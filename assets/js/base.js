// Dash loads these scripts in alphabetical order. They share this namespace and nothing else.
window.lab = {
  // The React side of components/page/native.py.
  Native: ({ markup }) =>
    React.createElement("div", { className: "native", dangerouslySetInnerHTML: { __html: markup } }),

  byId: (id) => document.getElementById(id),

  // Handle an event on every element that matches, now or later.
  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  },
};
