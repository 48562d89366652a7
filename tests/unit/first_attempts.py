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
CONVOLVE = """rows, columns = image.shape
out = np.zeros((rows - 2, columns - 2))
for i in range(rows - 2):
    for j in range(columns - 2):
        patch = image[i:i + 3, j:j + 3]
        out[i, j] = (patch * kernel).sum()
return out"""
BACK = """d = (p - y) / len(y)
dv = H.T @ d
D = d[:, None] * v * (1 - H ** 2)
return X.T @ D, dv"""
LABELS = "\naxes.set_xlabel('epoch')\naxes.set_ylabel('loss')"

RAISING = [
    ("line", "return wx + b", "needs * to multiply"),
    ("line", "return W * x + b", "Capital"),
    ("hyperplane", "return np.dot(w, X) + b", "np.dot(X, w)"),
    ("hyperplane", "return X.T @ w + b", "return X @ w + b"),
    ("mse", "return mean((y_pred - y) ** 2)", "np.mean"),
    ("mse", "return np.mean((ypred - y) ** 2)", "`y_pred`"),
    ("mse", "return ((y_pred - y) ^ 2).mean()", "not a power"),
    ("mse", "return np.sum((y_pred - y) ** 2) / y.len()", "len(y)"),
    ("mse", "for i in len(y):\n    s = y[i]\nreturn s", "range(len(y))"),
    (
        "mse",
        "for a, c in zip(y, y_pred):\n    s += (a - c) ** 2\nreturn s / len(y)",
        "before it has",
    ),
    ("descent_step", "return (w, b) - learning_rate * gradient(x, y, w, b)", "Unpack"),
    ("descent_step", "dw, db = gradient(x, y)\nreturn w - dw, b - db", "x, y, w, b"),
    (
        "descent_step",
        "dw, db = gradient(x, y, w, b)\nreturn w - lr * dw, b - lr * db",
        "learning_rate * db",
    ),
    ("mse_gradient", "r = w * x + b - y\nreturn 2(r * x).mean(), 2 * r.mean()", "* to multiply"),
    ("mse_gradient", "r = w * x + b - y\nreturn 2 * (r * x).mean, 2 * r.mean()", "Call it"),
    ("measured_slope", "return (f[w + h] - f[w - h]) / (2 * h)", "round ones"),
    ("sigmoid", "return 1 / (1 + e ** -t)", "np.exp"),
    ("sigmoid", "return 1 / (1 + np.e ^ (-t))", "not a power"),
    ("sigmoid", "return 1 / (1 + np.exp ** -t)", "is a function"),
    ("cross_entropy", "return -np.mean(y * np.ln(p) + (1 - y) * np.ln(1 - p))", "np.log"),
    ("cross_entropy", "return -np.mean(y * np.log(p) + (1 - y)(np.log(1 - p)))", "* to multiply"),
    ("logistic_gradient", "r = sigma(w @ X + b) - y\nreturn X.T @ r / len(y), r.mean()", "X @ w"),
    (
        "logistic_gradient",
        "r = sigma(X @ w + b) - y\nreturn X.T() @ r / len(y), r.mean()",
        "no round",
    ),
    ("flatten", "return images.reshape(images.shape, -1) / 255", "images.shape[0]"),
    ("constant_accuracy", "return np.max(y.mean(), 1 - y.mean())", "axis"),
    ("accuracy", "return np.mean(p >= 0.5 == y)", "(p >= 0.5) == y"),
    ("accuracy", "return np.mean(round(p) == y)", "one number"),
    ("count_errors", "return sum(answers == 1 and y == 0), sum(answers == 0 and y == 1)", "&"),
    ("standardise", "return (X - X.mean(axis=1)) / X.std(axis=1)", "axis=0"),
    ("t_fit", FIT.replace("- self.learning_rate", "- learning_rate"), "self.learning_rate"),
    ("t_fit", FIT.replace("range(epochs)", "epochs"), "range(epochs)"),
    ("t_fit", FIT.replace("self.gradient(x", "self.gradient(self, x"), "self.gradient(x, y)"),
    ("t_fit", FIT.replace("self.losses.append", "self.losses = self.losses.append"), "None"),
    ("t_train", TRAIN.replace("zeros(n)", "zeros(m)"), "np.zeros(n)"),
    ("t_train", TRAIN.replace("X.shape", "X.shape()"), "no round"),
    ("t_train", TRAIN.replace("X.T @", "X @"), "X.T @"),
    ("t_train", TRAIN.replace("for epoch in range(epochs)", "k = 0\nwhile k < epochs"), "k += 1"),
    ("t_plot", "axes.plot(losses)\naxes.xlabel('epoch')\naxes.ylabel('loss')", "set_xlabel"),
    ("t_convolve", CONVOLVE.replace("range(rows - 2)", "range(rows)"), "Change line 4"),
    (
        "t_convolve",
        CONVOLVE.replace("((rows - 2, columns - 2))", "(rows - 2, columns - 2)"),
        "one shape",
    ),
    ("t_convolve", CONVOLVE.replace(".sum()", ""), "sum"),
    ("t_softmax", "e = np.exp(logits)\nreturn e / e.sum(axis=1)", "keepdims"),
    ("t_huber", "if abs(r) <= delta:\n    return r\nreturn delta * np.sign(r)", "np.where"),
    ("t_backward", BACK.replace("d[:, None]", "d"), "[:, None]"),
]
RETURNING = [
    ("line", "return w * x * b", "`+`"),
    (
        "hyperplane",
        "s = np.zeros(len(X))\nfor j in range(len(w)):\n    s += X[:, j] * w[j] + b\nreturn s",
        "once for each feature",
    ),
    ("mse", "s = 0\nfor a, c in zip(y, y_pred):\n    s = (a - c) ** 2\nreturn s / len(y)", "+="),
    ("mse", "return np.mean(y_pred ** 2 - y ** 2)", "(y_pred - y) ** 2"),
    ("mse", "return np.median((y_pred - y) ** 2)", "`mean`"),
    ("descent_step", "return gradient(x, y, w, b)", "slopes dw and db"),
    ("mse_gradient", "r = w * x + b - y\nreturn 2 * np.mean(r * y), 2 * np.mean(r)", "r * x"),
    ("mse_gradient", "r = w * x + b + y\nreturn 2 * np.mean(r * x), 2 * np.mean(r)", "b - y"),
    ("measured_slope", "return f(w + h) - f(w - h) / 2 * h", "Brackets"),
    ("measured_slope", "return (f(w) + h - f(w - h)) / (2 * h)", "f(w + h)"),
    ("sigmoid", "return 1 / (1 + np.exp(1 - t))", "-t"),
    ("cross_entropy", "return -np.mean(y * np.log(p) + 1 - y * np.log(1 - p))", "(1 - y)"),
    ("cross_entropy", "return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))", "log(1 - p)"),
    ("accuracy", "return np.mean((p >= 0.5) & y)", "=="),
    (
        "count_errors",
        "return sum((answers == 1) | (y == 0)), sum((answers == 0) | (y == 1))",
        "`&`",
    ),
    ("original_units", "w = v / mean\nreturn w, c - w @ mean", "v / std"),
    ("penalised_gradient", "return dw + 2 * alpha * dw", "`w`"),
    ("t_fit", FIT.replace("    self.losses", "self.losses"), "belongs inside"),
    ("t_fit", FIT.replace("self.w =", "w =").replace("self.b =", "b ="), "`self.` is missing"),
    ("t_fit", FIT.replace(" - self.learning", " + self.learning"), "`-` is needed"),
    ("t_fit", FIT.replace("range(epochs)", "range(1, epochs)"), "range("),
    ("t_fit", FIT.replace("self.learning_rate * ", ""), "learning_rate"),
    ("t_fit", FIT.rpartition("\n")[0], "step is missing"),
    ("t_train", TRAIN.replace("\nreturn", "\n    return"), "belongs after"),
    ("t_train", TRAIN.replace(" / m", ""), "/ "),
    ("t_train", TRAIN.replace("sigma(X @ w + b)", "X @ w + b"), "np.exp"),
    ("t_train", TRAIN.replace("p - y", "y - p"), "p - y"),
    ("t_train", TRAIN.replace("np.zeros", "np.ones"), "`zeros`"),
    ("t_train", TRAIN.replace("\nreturn w, b", ""), "return w, b"),
    ("t_train", TRAIN.replace("np.mean", "np.sum").replace("w - rate", "w + rate"), "`mean`"),
    ("t_plot", "axes.plot(losses)\naxes.set_xlabel('epoch')", "ylabel"),
    ("t_plot", "axes.plot(losses, range(len(losses)))" + LABELS, "Change line 2"),
    ("t_convolve", CONVOLVE.replace("patch * kernel", "patch @ kernel"), "`*`"),
    ("t_convolve", CONVOLVE.replace("range(columns - 2)", "range(columns - 3)"), "columns - 2"),
    ("t_convolve", CONVOLVE.replace("        out[i, j]", "    out[i, j]"), "belongs inside"),
    ("t_softmax", "e = np.exp(logits)\nreturn e / e.sum()", "axis=1"),
    ("t_softmax", "return logits / logits.sum(axis=1, keepdims=True)", "exp"),
    ("t_r2", "return np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2)", "1 -"),
    ("t_r2", "return 1 - np.mean((y - y_pred) ** 2) / np.std(y)", "`var`"),
    ("t_huber", "return np.where(r <= delta, r, delta * np.sign(r))", "abs"),
    ("t_huber", "return np.where(abs(r) <= delta, r, np.sign(r))", "delta *"),
    ("t_backward", BACK.replace("(1 - H ** 2)", "(1 - H)"), "H ** 2"),
    ("t_backward", BACK.replace(" * (1 - H ** 2)", ""), "1 - H ** 2"),
    ("t_folds", "return np.array_split(np.arange(m), k + 1)", "np.arange(m), k)"),
]
