-- Edits a listing in Neovim as a user would, with the settings in init.lua. lsp.rs runs this.

dofile('init.lua')

local function await(what, is_so)
  assert(vim.wait(60000, is_so, 5), 'timed out waiting for ' .. what .. ':\n' .. table.concat(vim.fn.getline(1, '$'), '\n'))
end

local function same(expected, got)
  assert(vim.deep_equal(expected, got), 'wanted ' .. vim.inspect(expected) .. ', got ' .. vim.inspect(got))
end

local function await_line(row, text)
  await(text, function() return vim.fn.getline(row) == text end)
end

-- Each diagnostic as its code and the text that it underlines.
local function await_diagnostics(expected)
  await(vim.inspect(expected), function()
    local found = vim.tbl_map(function(it)
      return it.code .. ' ' .. vim.fn.getline(it.lnum + 1):sub(it.col + 1, it.end_col)
    end, vim.diagnostic.get(0))
    return vim.deep_equal(expected, found)
  end)
end

local function go_to(row, text)
  vim.api.nvim_win_set_cursor(0, { row, vim.fn.getline(row):find(text, 1, true) - 1 })
end

local function ask(method, more)
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 60000))
  return reply.result
end

vim.fn.writefile({
  '5 total=0',
  '7 print "£":primt total',
  '8 gosub 40:gosub 40:end',
  '40 rem add one',
  '41 total=total+1:return',
}, 'game.bas')
vim.cmd.edit('game.bas')
await_diagnostics({ 'misspelt-keyword primt' })

go_to(2, 'primt')
vim.lsp.buf.code_action({ apply = true, context = { only = { 'quickfix' } } })
await_line(2, '7 print "£":PRINT total')
await_diagnostics({})

vim.fn.setline(1, '5 total=(1+')
await_diagnostics({ 'syntax +' })
vim.fn.setline(1, '5 total=0')
await_diagnostics({})

go_to(3, 'gosub')
assert(ask('hover').contents.value:find('GOSUB line', 1, true))

go_to(3, '40')
same(2, #ask('references', { context = { includeDeclaration = false } }))
vim.lsp.buf.definition()
await('the jump', function() return vim.fn.line('.') == 4 end)

go_to(5, 'tal+')
same({ 'total', 'TO' }, vim.tbl_map(function(item) return item.label end, ask('completion')))
same('40 add one', ask('documentSymbol')[1].name)
await('colours', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 2, 3)
  return tokens and tokens[1] and tokens[1].type == 'keyword'
end)

vim.lsp.buf.rename('score')
await_line(5, '41 score=score+1:return')
same('5 score=0', vim.fn.getline(1))

vim.lsp.buf.code_action({ apply = true, context = { only = { 'source.renumber' } } })
await_line(3, '30 gosub 40:gosub 40:end')
local client = vim.lsp.get_clients()[1]
client:exec_cmd({ command = 'locobas.renumberFile', arguments = { vim.uri_from_bufnr(0), 100, 0, 20 } })
await_line(3, '140 gosub 160:gosub 160:end')

if vim.lsp.on_type_formatting then
  vim.api.nvim_feedkeys(vim.keycode('ggA<CR>'), 'tx', false)
  await_line(2, '110 ')
end

client:stop()
await('the server to exit', function() return #vim.lsp.get_clients() == 0 end)
io.stderr:write('every step passed\n')
