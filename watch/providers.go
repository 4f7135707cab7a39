package watch

// providerMessages come from APIs, clouds and gateways, and so through any harness. The first that occurs
// applies, so the order matters: a throttle often advertises credits, and a daily limit calls itself a rate limit.
var providerMessages = []Message{
	// Codes that a relay may hide under other words.
	{Class: Billing, Phrases: []string{"billing_not_active", "billing_hard_limit", "INVALID_PAYMENT_INSTRUMENT"}},

	// A refusal of the request itself, which some send as a dropped stream or a 403.
	{Class: Other, Phrases: []string{
		"content_filter", "content filter", "content management policy", "content_policy_violation",
		"data_inspection_failed", "inappropriate content", "sensitive content", "was flagged",
		"unsupported_parameter",
	}},

	// An allowance that returns: Bedrock, Gemini, Groq, OpenRouter, Kimi, Z.ai, MiniMax, Copilot, Ollama.
	{
		Class:   UsageLimit,
		Like:    namesLimit,
		Phrases: []string{"per day", "PerDay", "per_day", "per-day", "(TPD)", "TPD rate"},
	},
	{Class: UsageLimit, Phrases: []string{
		"daily quota", "daily limit", "daily free", "daily usage", "daily token", "daily request", "weekly limit",
		"weekly quota", "weekly usage", "hour limit", "hour usage", "hour allocated quota", "week allocated quota",
		"month allocated quota", "Monthly Limit Exhausted", "your monthly limit", "monthly quota", "monthly usage",
		"usage_limit_reached", "usage limit reached", "usage limit has been reached", "usage limit exceeded",
		"your usage limit for", "session usage limit", "API usage limits", "premium request", "free usage",
		"FreeUsageLimit", "使用上限", "用量上限", "今日", "每日",
	}},
	{Class: UsageLimit, Like: limitOfPeriod, Phrases: []string{"hourly", "daily", "weekly"}},
	{Class: UsageLimit, Phrases: []string{"hit your limit", "subscription quota", "Free allocated quota"}},
	{Class: UsageLimit, Like: resetsLate, Phrases: []string{"will reset", "quota resets", "limit resets"}},

	// A short throttle.
	{Class: RateLimit, Like: namesLimit, Phrases: []string{
		"per min", "PerMinute", "per_minute", "per-min", "per second", "(TPM)", "(RPM)", "TPM limit", "RPM limit",
	}},
	// Gemini and DashScope throttle in the words with which OpenAI asks for money.
	{Class: RateLimit, Phrases: []string{"gemini-api/docs/rate-limits", "#token-limit", "Allocated quota exceeded"}},
	{Class: RateLimit, Phrases: []string{"request frequency", "请求数限制", "请求过于频繁", "并发"}},

	{Class: Billing, Phrases: []string{
		"Credit balance is too low", "Credit balance too low", "insufficient_quota", "exceeded your current quota",
		"exceeded_current_quota", "insufficient_user_quota", "quota is not enough", "free quota has been exhausted",
		"free tier of the model has been exhausted",
		"insufficient balance", "insufficient_balance", "insufficient account balance", "balance is insufficient",
		"balance is not enough", "balance exhausted", "insufficient credit", "insufficient funds", "out of credit",
		"insufficient account funds", "account balance is", "purchase credits", "Prompt tokens limit exceeded",
		"out of usage credits", "more credits", "no credits", "any credits", "add credits", "settings/credits",
		"available credits", "included credits", "credits are depleted", "credit limit", "Key limit exceeded",
		"balance is exhausted", "balance too low", "balance is too low", "no balance", "top up",
		"please recharge", "in arrears", "arrearage", "good standing", "overdue", "past due",
		"package has expired", "plan has expired", "subscription has expired", "billing hard limit",
		"billing to be enabled", "billing is disabled", "BILLING_DISABLED", "account is not active",
		"valid credit card", "spending limit", "spending cap", "Budget has been exceeded", "budget exceeded",
		"budget_exceeded", "ExceededBudget", "over budget", "crossed budget",
		"额度不足", "余额不足", "额度已用尽", "剩余额度", "请充值", "欠费", "套餐已到期",
	}},

	{Class: Context, Phrases: []string{
		"prompt is too long", "prompt too long", "input is too long", "input too long", "context_length_exceeded",
		"context length", "context window", "context limit", "context size", "ContextWindowExceeded",
		"maximum prompt length", "exceeds max length", "prompt token count", "input token count",
		"model token limit", "Range of input length", "allowed input length", "maximum model length", "max_seq_len",
		"reduce the length of the messages", "request_too_large", "Request Entity Too Large", "Payload Too Large",
		"tokens) is too long", "more than max tokens allowed", "total message size", "上下文长度", "超长",
	}},

	{Class: Permission, Phrases: []string{"data policy"}},
	{Class: Model, Phrases: []string{
		"model_not_found", "model_not_supported", "model identifier is invalid", "DeploymentNotFound", "unknown model",
		"invalid model", "unsupported model", "not a valid model", "model not exist", "Not found the model",
		"No endpoints found", "on-demand throughput isn't supported", "has been decommissioned", "模型不存在",
	}},
	// The model `gpt-nope` does not exist
	{Class: Model, Like: `\bmodels?\b`, Phrases: []string{
		"does not exist", "is not supported", "was not found", "is not found", "is not available",
	}},

	{Class: Permission, Phrases: []string{
		"does not have permission", "insufficient permissions", "Missing scopes", "Request not allowed",
		"not authorized to perform", "not allowed to access", "don't have access to the model", "include access to",
		"Model access is denied", "use case details", "must be verified", "Firewall rules",
		"Access blocked by Cloudflare", "location is not supported", "territory not supported", "unsupported countr",
		"unsupported_country", "Operation not allowed", "account has been locked", "deactivated_workspace",
		"无权访问",
	}},
	{Class: Auth, Phrases: []string{
		"Not logged in", "Invalid API key", "invalid api-key", "Incorrect API key", "Missing API key",
		"API key not valid", "API key not found", "API key expired", "API key is invalid", "API_KEY_INVALID",
		"key was reported as leaked", "invalid x-api-key", "invalid_api_key", "invalid subscription key",
		"invalid_grant", "invalid_rapt", "Invalid authentication", "Authentication Fails", "No auth credentials",
		"token has expired", "token is expired", "token expired", "ExpiredToken", "token has been invalidated",
		"token has been revoked", "Could not resolve authentication method",
		"token_revoked", "token included in the request", "token not found", "SSO session", "aws sso login",
		"organization has been disabled", "Could not load the default credentials", "Could not load credentials",
		"Unable to locate credentials", "未提供令牌", "无效的令牌", "令牌已过期", "令牌状态不可用",
	}},

	{Class: Overloaded, Phrases: []string{
		"overloaded", "No capacity available", "capacity exceeded", "upstream connect error",
		"访问量过大", "负载已饱和", "无可用渠道",
	}},

	{Class: Permission, Generic: true, Phrases: []string{"permission_error", "PERMISSION_DENIED", "AccessDenied"}},
	{Class: Auth, Generic: true, Phrases: []string{"authentication_error", "UNAUTHENTICATED", "UnauthorizedException"}},
	{Class: Billing, Generic: true, Phrases: []string{"billing_error", "Payment Required"}},
	{Class: RateLimit, Generic: true, Phrases: []string{
		"rate limit", "rate_limit", "rate-limit", "RateLimit", "Too Many Requests", "Too many tokens", "throttl",
		"too frequent", "Resource has been exhausted", "RESOURCE_EXHAUSTED",
	}},
	{Class: Overloaded, Generic: true, Phrases: []string{
		"at capacity", "high demand", "high load", "Internal server error", "Service Unavailable",
		"ServiceUnavailable", "temporarily unavailable", "server_error", "error occurred while processing your request",
	}},
}

const (
	// Too many tokens per day
	namesLimit Pattern = `limit|quota|too many|exceed`
	// You've reached your weekly (7-day) usage limit.
	limitOfPeriod Pattern = `(?:hourly|daily|weekly)(?: \S+){0,2} (?:limit|quota)`
	// Your quota will reset after 18h50m18s.
	// It will reset at 2026-05-09 22:13:01
	resetsLate Pattern = `resets? (?:at |on |(?:after|in) (?:\d+ ?[hd]|\d\d+ ?m(?:\d|in|\b)))`
)

// networkMessages rank below an HTTP status, which shows that the server was reached.
var networkMessages = []Message{{Class: Network, Phrases: []string{
	"Connection refused", "Connection failed", "Connection error", "Connection dropped", "Connection lost",
	"Connection closed", "Connection reset", "Request timed out", "Unable to connect", "failed to connect",
	"fetch failed", "failed, reason:", "Socket is closed", "socket hang up", "error sending request",
	"stream disconnected", "Stream idle timeout", "waiting for network", "SSL certificate", "issuer certificate",
	"self-signed certificate", "self signed certificate", "invalid peer certificate", "verify the first certificate",
	"ECONNREFUSED", "ECONNRESET", "ENOTFOUND", "ETIMEDOUT", "EHOSTUNREACH", "EAI_AGAIN",
}}}
