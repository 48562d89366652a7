"""Answers as learners write them, independent of the course's own tables."""

# For each exercise: its arguments, then differently written right bodies.
RIGHT = {
    "line": ("x, w, b", "return [b + each * w for each in x]", "return np.polyval([w, b], x)"),
    "hyperplane": ("X, w, b", "return (X * w).sum(1) + b", "return [sum(r * w) + b for r in X]"),
    "mse": (
        "y_pred, y",
        "return sum((a - b) ** 2 for a, b in zip(y, y_pred)) / len(y)",
        "return np.float32(np.linalg.norm(y - y_pred) ** 2 / y.size)",
    ),
    "descent_step": (
        "x, y, w, b, learning_rate",
        "dw, db = gradient(x, y, w, b); w -= learning_rate * dw; b -= learning_rate * db\n"
        "return [w, b]",
        "return np.array([w, b]) - learning_rate * np.array(gradient(x, y, w, b))",
    ),
    "mse_gradient": (
        "x, y, w, b",
        "e = y - b - w * x; return -2 * float(e @ x) / len(x), -2 * sum(e) / len(x)",
        "return 2 / len(x) * np.stack([x, x**0]) @ (w * x + b - y)",
    ),
    "measured_slope": (
        "f, w, h",
        "return 0.5 * (f(w + h) - f(w - h)) / h",
        "return np.gradient([f(w - h), f(w), f(w + h)], h)[1]",
    ),
    "sigmoid": (
        "t",
        "return 0.5 + 0.5 * np.tanh(t / 2)",
        "return [math.exp(each) / (1 + math.exp(each)) for each in t]",
    ),
    "cross_entropy": (
        "p, y",
        "return sum(-math.log(a if b else 1 - a) for a, b in zip(p, y)) / len(y)",
        "return -np.log(np.where(y == 1, p, 1 - p) + 1e-12).mean()",
    ),
    "logistic_gradient": (
        "X, y, w, b",
        "r = sigma(X.dot(w) + b) - y; return (X * r[:, None]).mean(0), r.sum() / len(r)",
        "r = sigma(X @ w + b) - y; return [np.mean(r * c) for c in X.T], float(r.mean())",
    ),
    "flatten": (
        "images",
        "return np.array([image.ravel() for image in images]) / 255.0",
        "return images.astype(np.float32).reshape(-1, 12288) * (1 / 255)",
    ),
    "constant_accuracy": (
        "y",
        "return np.bincount(y).max() / len(y)",
        "return 0.5 + abs(sum(y) / len(y) - 0.5)",
    ),
    "accuracy": (
        "p, y",
        "return sum(int(a >= 0.5) == b for a, b in zip(p, y)) / len(y)",
        "return 1 - np.abs(np.where(p < 0.5, 0, 1) - y).mean()",
    ),
    "standardise": (
        "X",
        "return np.array([(c - c.mean()) / c.std() for c in X.T]).T",
        "Z = X - X.mean(0); Z /= np.sqrt((Z**2).mean(0)); return Z",
    ),
    "original_units": (
        "v, c, mean, std",
        "return v / std, c - sum(v * mean / std)",
        "return [a / s for a, s in zip(v, std)], c - np.dot(v, mean / std)",
    ),
    "count_errors": (
        "answers, y",
        "return int(sum(answers > y)), int(sum(answers < y))",
        "return answers @ (1 - y), y @ (1 - answers)",
    ),
    "penalised_gradient": (
        "dw, w, alpha",
        "return [a + alpha * 2 * b for a, b in zip(dw, w)]",
        "total = dw.copy(); total += 2 * alpha * w; return total",
    ),
    "cross_validate": (
        "learn, X, y, folds",
        "return [learn(X[folds != f], y[folds != f], X)[i] for i, f in enumerate(folds)]",
    ),
    "softmax": ("T", "return [np.exp(row) / np.exp(row).sum() for row in T]"),
    "softmax_gradient": (
        "X, Y, W, b",
        "E = np.exp(X @ W + b).T; D = (E / E.sum(0) - Y.T) / len(X); return (D @ X).T, D.sum(1)",
    ),
    "confusion_counts": (
        "P, Y",
        "C = np.zeros((P.shape[1], P.shape[1]), int)\n"
        "for p, y in zip(P, Y): C[y.argmax(), p.argmax()] += 1\nreturn C",
    ),
    "powers": ("x, degree", "return x[:, None] ** np.arange(1, degree + 1)"),
    "network_logits": ("X, U, d, w, b", "return [b + sum(w * np.tanh(x @ U + d)) for x in X]"),
    "backpropagate": (
        "X, y, U, d, w, b",
        "Z = X @ U + d; r = (sigma(np.tanh(Z) @ w + b) - y) / len(y)\n"
        "R = r[:, None] * w / np.cosh(Z) ** 2; return X.T @ R, R.sum(0), r @ np.tanh(Z), r.sum()",
    ),
    "relu_backpropagate": (
        "X, y, U, d, w, b",
        "A = (X @ U + d).clip(0); r = (sigma(A @ w + b) - y) / len(y)\n"
        "R = r[:, None] * w * np.sign(A); return X.T @ R, R.sum(0), r @ A, r.sum()",
    ),
    "convolve": (
        "image, weights",
        "return np.tensordot(np.lib.stride_tricks.sliding_window_view(image, weights.shape), "
        "weights)",
    ),
    "max_pool": (
        "feature_map, size",
        "h, w = np.array(feature_map.shape) // size\n"
        "return feature_map[: h * size, : w * size].reshape(h, size, w, size).max((1, 3))",
    ),
    "most_similar": (
        "X, query, count",
        "return sorted(range(len(X)), key=lambda i: -X[i] @ query / np.linalg.norm(X[i]))[:count]",
    ),
}

R = "r = w * x + b - y; m = len(x); return "
STEP = "dw, db = gradient(x, y, w, b); k = learning_rate; "
P = "p = sigma(X @ w + b); m = len(y); return "
TERMS = "(y * np.log(p) + (1 - y) * np.log(1 - p))"
ROWS = "images.reshape(len(images), -1)"

# For each exercise: wrong bodies, and words that the feedback must have.
WRONG = {
    "line": {"return w * x": "bias b is left out", "return w(x) + b": "needs * to multiply"},
    "hyperplane": {
        "return X * w + b": "matrix product @",
        "return leftover @ w + b": "to `return X @ w + b`",
        "return np.cos(leftover[:2]) * X[0, 0]": "uses `leftover`, left over from another cell",
    },
    "mse": {
        "return -np.mean((y - y_pred) ** 2)": "wrong sign",
        "return np.mean((y - y_pred) ** 2) / 2": "convention",
        "return np.sum((y - y_pred) ** 2)": "a sum where a mean",
        "return np.sum((y - y_pred) ** 2) * len(y)": "multiplies by m",
        "return np.sum((y - y_pred) ** 2) / 200": "divided by 200",
        "return 7 * np.mean((y - y_pred) ** 2)": "factor of 7",
        "return np.mean(y - y_pred) ** 2": "square is outside",
        "return abs(y - y_pred).mean()": "absolute error",
        "return np.mean((y - y_pred) ** 2) ** 0.5": "RMSE",
        "return np.mean((y_pred - y.reshape(-1, 1)) ** 2)": "m × m square",
        "y_pred -= y; return np.mean(y_pred**2)": "argument y_pred in place",
        "print(np.mean((y - y_pred) ** 2))": "prints but does not return",
        "np.mean((y - y_pred) ** 2)": "returns nothing",
        "return 1 / m * np.sum((y - y_pred) ** 2)": "m has no value",
    },
    "mse_gradient": {
        R + "-2 * np.mean(r * x), -2 * np.mean(r)": "wrong sign",
        R + "np.mean(r * x), np.mean(r)": "convention",
        R + "2 * np.mean(r * x), np.mean(r)": "db is off by a constant factor of 0.5",
        R + "2 * r @ x, 2 * r.sum()": "a sum where a mean",
        R + "2 * m * r @ x, 2 * m * r.sum()": "multiplies by m",
        R + "2 * np.mean(r), 2 * np.mean(r * x)": "swapped",
        R + "2 * np.mean(r), 2 * np.mean(r)": "x is missing",
        R + "2 * np.mean((r - b) * x), 2 * np.mean(r - b)": "bias b is left out",
        R + "2 / m * r * x, 2 / m * r.sum()": "entry by entry",
        "r = w * x + b - y[:, None]; return 2 * np.mean(r * x), 2 * np.mean(r)": "m × m square",
        "y -= w * x + b; return -2 * np.mean(y * x), -2 * np.mean(y)": "in place",
    },
    "descent_step": {
        STEP + "return w + k * dw, b + k * db": "wrong sign",
        STEP + "return w - k * dw / 2, b - k * db / 2": "convention",
        STEP + "return w - k * dw * len(x), b - k * db * len(x)": "a sum where a mean",
        STEP + "return w - dw, b - db": "learning rate is forgotten",
        STEP + "return w - k * db, b - k * dw": "swapped",
        STEP + "w -= k * dw; return w, b - k * gradient(x, y, w, b)[1]": "from the new w",
        "dw, db = gradient(x, y, w, 0); return w - learning_rate * dw, b - learning_rate * db": (
            "bias b is left out"
        ),
    },
    "sigmoid": {
        "return 1 / (1 + np.exp(t))": "exp(t) in place of exp(-t)",
        "return 1 / (1 + math.exp(-t))": "np.exp for math.exp",
        "return -1 / (1 + np.exp(-t))": "wrong sign",
        "return 1 / 1 + np.exp(-t)": "Brackets",
        "return np.exp(t) / 1 + np.exp(t)": "Brackets",
        "return 1 / (1 + 2.718**-t)": "np.exp(-t)",
        "print(1 / (1 + np.exp(-t))); return ...": "prints but does not return",
        "t *= -1; return 1 / (1 + np.exp(t))": "in place",
    },
    "cross_entropy": {
        f"return np.mean({TERMS})": "wrong sign",
        f"return -np.sum({TERMS})": "a sum where a mean",
        f"return np.mean(-[{TERMS}])": "Square brackets",
        f"return -np.mean({TERMS.replace('log', 'log2')})": "base 2",
        f"return -np.mean({TERMS.replace('log', 'log10')})": "base 10",
        f"return -np.mean({TERMS.replace('np.', 'math.')})": "np.log for math.log",
        f"p, y = y, p; return -np.mean({TERMS})": "p and y are swapped",
        f"y = y[:, None]; return -np.mean({TERMS})": "m × m square",
        "return -np.mean(y * np.log(p))": "term for y = 0 is missing",
        "return -np.mean((1 - y) * np.log(1 - p))": "term for y = 1 is missing",
        "return np.mean(-np.log(p) if y == 1 else -np.log(1 - p))": "np.where",
    },
    "logistic_gradient": {
        P + "X.T @ (y - p) / m, np.mean(y - p)": "wrong sign",
        P + "X.T @ (p - y), np.sum(p - y)": "a sum where a mean",
        P + "2 * X.T @ (p - y) / m, 2 * np.mean(p - y)": "2 belongs to the squared error",
        P + "np.mean(p - y), X.T @ (p - y) / m": "swapped",
        P + "np.mean(X * (p - y)[:, None]), np.mean(p - y)": "one number for all",
        P + "np.mean(X * (p - y)[:, None], axis=1), np.mean(p - y)": "wrong axis",
        P + "X.T * (p - y) / m, np.mean(p - y)": "matrix product @",
        P + "X.T @ (p - y[:, None]) / m, np.mean(p - y)": "m × m square",
        P + "np.mean(p - y), np.mean(p - y)": "X is missing",
        P + "X.T @ (p - y) / m": "should return 2 values",
        "r = X @ w + b - y; return X.T @ r / len(y), r.mean()": "sigmoid is left out",
        "r = sigma(X @ w) - y; return X.T @ r / len(y), r.mean()": "bias b is left out",
        "r = sigma(-X @ w - b) - y; return X.T @ r / len(y), r.mean()": "exp(t) in place",
        "p = 1 / (1 + math.exp(-X @ w - b))": "np.exp for math.exp",
    },
    "flatten": {
        "return images.reshape(12288, -1).T / 255": "images are mixed",
        "return images.T.reshape(len(images), -1) / 255": "images are mixed",
        "return images.reshape(12288, -1) / 255": "transpose will not unmix",
        "return images.reshape(180, -1) / 255": "do not fit this input",
        f"return {ROWS}.astype(float)": "division by 255 is missing",
        f"X = {ROWS}; X /= 255": "works in place",
        f"return {ROWS} // 255": "integer division",
        f"return ({ROWS} / 255).astype(np.uint8)": "rounded down",
        f"return ({ROWS} + np.uint8(100)) / 255": "wrapped around",
        f"return {ROWS}.astype(np.int8) / 255": "wrapped around",
    },
    "accuracy": {
        "return np.mean((p > 0.4) == y)": "not right yet",
        "return np.sum((p >= 0.5) == y) // len(y)": "rounded down",
    },
    "penalised_gradient": {"return dw + 4 * alpha * w": "constant factor of 2"},
    "count_errors": {"return sum(answers == 1 & y == 0), 0": "brackets around each comparison"},
}
