"""The browser door: a guest needs only a link.

`door` serves a fixed list of files, which make up the page. The page opens one WebSocket, which is a
`connection`. Once `admission` has let its guest in, a `site` draws their screen, in this process.
"""
