"""Wrong answers that no exercise lists: (exercise, body, words that the feedback must have)."""

FIT = """for epoch in range(epochs):
    dw, db = self.gradient(x, y)
    self.w = self.w - self.learning_rate * dw
    self.b = self.b - self.learning_rate * db
    self.losses.append(np.mean((self.predict(x) - y) ** 2))"""
TRAIN = """m, n = X.shape
w = np.zeros(n)
b = 0
for epoch in range(epochs):
    p = sigma(X @ w + b)
    dw = X.T @ (p - y) / m
    db = np.mean(p - y)
    w = w - rate * dw
    b = b - rate * db
return w, b"""

FIRST_ATTEMPTS = [
    ("mse", "return np.mean((ypred - y) ** 2)", "`y_pred`"),
    ("descent_step", "return (w, b) - learning_rate * gradient(x, y, w, b)", "Unpack"),
    ("sigmoid", "return 1 / (1 + e ** -t)", "np.exp"),
    ("sigmoid", "return 1 / (1 + np.e ^ (-t))", "not a power"),
    ("cross_entropy", "return -np.mean(y * np.ln(p) + (1 - y) * np.ln(1 - p))", "np.log"),
    ("cross_entropy", "return -np.mean(y * np.log(p) + (1 - y)(np.log(1 - p)))", "* to multiply"),
    ("logistic_gradient", "r = sigma(w @ X + b) - y\nreturn X.T @ r / len(y), r.mean()", "X @ w"),
    ("accuracy", "return np.mean(p >= 0.5 == y)", "(p >= 0.5) == y"),
    ("t_fit", FIT.replace("self.gradient(x", "self.gradient(self, x"), "self.gradient(x, y)"),
    ("t_train", TRAIN.replace("zeros(n)", "zeros(m)"), "np.zeros(n)"),
    (
        "mse",
        "s = k = 0\nwhile k < len(y):\n    s += (y[k] - y_pred[k]) ** 2\nreturn s / len(y)",
        "k += 1",
    ),
    ("t_softmax", "e = np.exp(logits)\nreturn e / e.sum(axis=1)", "keepdims"),
    (
        "hyperplane",
        "s = np.zeros(len(X))\nfor j in range(len(w)):\n    s += X[:, j] * w[j] + b\nreturn s",
        "once for each feature",
    ),
    ("descent_step", "return gradient(x, y, w, b)", "slopes dw and db"),
    ("measured_slope", "return f(w + h) - f(w - h) / 2 * h", "Brackets"),
    ("t_fit", FIT.replace("self.w =", "w =").replace("self.b =", "b ="), "`self.` is missing"),
    ("t_train", TRAIN.replace("p - y", "y - p"), "p - y"),
    ("t_r2", "return 1 - np.mean((y - y_pred) ** 2) / np.std(y)", "`var`"),
]
